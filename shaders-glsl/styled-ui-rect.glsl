void placeStyledRect() {
  float ratio = uiScreen.pixelRatio;
  Style style = pullStyle(uiRect.style);
  bool snaps = style.edges < 2.0;
  vec4 box = snaps ? uiRect.snapped : uiRect.box;
  vec2 centre = 0.5 * (box.xy + box.zw);
  // As in CSS, a border is a whole number of device pixels, and at least one.
  if (snaps && style.borderWidth > 0.0) { style.borderWidth = max(floor(style.borderWidth * ratio + 0.002), 1.0) / ratio; }

  // Off the grid, the quad grows to hold the pixels that its edges partly cover.
  float margin = snaps ? 0.0 : 1.0;
  vec2 pixel = mix(box.xy - margin, box.zw + margin, bvec2(quadCorner()));
  if (style.rotation == 0.0) { pixel = clamp(pixel, uiRect.shown.xy, uiRect.shown.zw); }
  vec2 place = pixel - centre;
  if (style.rotation != 0.0) { pixel = centre + turn(place, style.rotation); }
  dressRect(uiRect.style, style, uiRect.image, uiRect.color, (box.zw - box.xy) / ratio, place / ratio);
  v_clip = uiRect.shown;
  placeOnScreen(pixel);
}
