// A box holds its top left corner and then its bottom right one, in device pixels.
vec4 rectBox;
vec4 rectSnappedBox;
vec4 rectClipBox;
vec4 rectTint;
uint rectImage;
uint rectStyle;

// The offset is a little over a half, so that an edge on a pixel's centre rounds the same way on every device.
vec4 snapBox(vec4 box) {
  return floor(box + 0.502);
}

void loadUiRect() {
  uint texel = RECT_TEXELS * (vertexIndex >> 2u);
  uvec4 words = loadWords(quadRecords, texel + 1u);
  rectTint = unpackColor(words.x);
  rectImage = words.y;
  rectStyle = words.z;
  rectBox = loadFloats(quadRecords, texel) * uiScreen.pixelRatio;
  vec4 edges = snapBox(rectBox);
  rectSnappedBox = vec4(edges.xy, max(edges.zw, edges.xy + 1.0));
  vec4 clipBox = snapBox(loadFloats(styleRecords, STYLE_TEXELS * words.w) * uiScreen.pixelRatio);
  rectClipBox = clamp(clipBox, vec4(0.0), uiScreen.size.xyxy);
}

void placeOnScreen(vec2 pixel) {
  clip = vec4((pixel / uiScreen.size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
