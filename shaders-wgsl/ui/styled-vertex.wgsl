fn placeStyledRect() {
  let ratio = uiScreen.pixelRatio;
  loadStyle(rectStyle);
  let snaps = styleEdges < FADED_OFF_GRID;
  let box = select(rectBox, rectSnappedBox, snaps);
  let centre = 0.5 * (box.xy + box.zw);
  // As in CSS, a border is a whole number of device pixels, and at least one.
  if (snaps && styleBorderWidth > 0.0) {
    styleBorderWidth = max(floor(styleBorderWidth * ratio + 0.002), 1.0) / ratio;
  }

  // Off the grid, the quad grows to hold the pixels that its edges partly cover.
  let margin = select(1.0, 0.0, snaps);
  var pixel = select(box.xy - margin, box.zw + margin, quadCorner() > vec2f(0.0));
  if (styleRotation == 0.0) { pixel = clamp(pixel, rectClipBox.xy, rectClipBox.zw); }
  let place = pixel - centre;
  if (styleRotation != 0.0) { pixel = centre + rotate(place, styleRotation); }
  writeRectVaryings(rectStyle, rectImage, rectTint, (box.zw - box.xy) / ratio, place / ratio);
  v_clip = rectClipBox;
  placeOnScreen(pixel);
}
