void placeStyledRect() {
  float ratio = uiScreen.pixelRatio;
  loadStyle(rectStyle);
  bool snaps = styleEdges < FADED_OFF_GRID;
  vec4 box = snaps ? rectSnappedBox : rectBox;
  vec2 centre = 0.5 * (box.xy + box.zw);
  // As in CSS, a border is a whole number of device pixels, and at least one.
  if (snaps && styleBorderWidth > 0.0) {
    styleBorderWidth = max(floor(styleBorderWidth * ratio + 0.002), 1.0) / ratio;
  }

  // Off the grid, the quad grows to hold the pixels that its edges partly cover.
  float margin = snaps ? 0.0 : 1.0;
  vec2 pixel = mix(box.xy - margin, box.zw + margin, bvec2(quadCorner()));
  if (styleRotation == 0.0) { pixel = clamp(pixel, rectClipBox.xy, rectClipBox.zw); }
  vec2 place = pixel - centre;
  if (styleRotation != 0.0) { pixel = centre + rotate(place, styleRotation); }
  writeRectVaryings(rectStyle, rectImage, rectTint, (box.zw - box.xy) / ratio, place / ratio);
  v_clip = rectClipBox;
  placeOnScreen(pixel);
}
