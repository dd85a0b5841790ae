fn placeStyledRect() {
  let ratio = uiScreen.pixelRatio;
  var style = pullStyle(uiRect.style);
  let snaps = style.edges < 2.0;
  let box = select(uiRect.box, uiRect.snapped, snaps);
  let centre = 0.5 * (box.xy + box.zw);
  // As in CSS, a border is a whole number of device pixels, and at least one.
  if (snaps && style.borderWidth > 0.0) { style.borderWidth = max(floor(style.borderWidth * ratio + 0.002), 1.0) / ratio; }

  // Off the grid, the quad grows to hold the pixels that its edges partly cover.
  let margin = select(1.0, 0.0, snaps);
  var pixel = select(box.xy - margin, box.zw + margin, quadCorner() > vec2f(0.0));
  if (style.rotation == 0.0) { pixel = clamp(pixel, uiRect.shown.xy, uiRect.shown.zw); }
  let place = pixel - centre;
  if (style.rotation != 0.0) { pixel = centre + turn(place, style.rotation); }
  dressRect(uiRect.style, style, uiRect.image, uiRect.color, (box.zw - box.xy) / ratio, place / ratio);
  v_clip = uiRect.shown;
  placeOnScreen(pixel);
}
