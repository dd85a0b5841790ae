// Boxes are min then max, in device pixels.
struct UiRect {
  vec4 box;
  vec4 snapped;
  vec4 shown;
  vec4 color;
  uint image;
  uint style;
};

UiRect uiRect;

// A little past a half, so that no device's rounding decides a tie.
vec4 snapBox(vec4 box) {
  return floor(box + 0.502);
}

void loadUiRect() {
  uint texel = 2u * (vertexIndex >> 2u);
  vec4 box = pullFloats(quadRecords, texel) * uiScreen.pixelRatio;
  uvec4 words = pull(quadRecords, texel + 1u);
  vec4 edges = snapBox(box);
  vec4 shown = snapBox(pullFloats(styleRecords, 4u * words.w) * uiScreen.pixelRatio);
  uiRect = UiRect(
    box,
    vec4(edges.xy, max(edges.zw, edges.xy + 1.0)),
    clamp(shown, vec4(0.0), uiScreen.size.xyxy),
    unpackColor(words.x),
    words.y,
    words.z
  );
}

void placeOnScreen(vec2 pixel) {
  clip = vec4((pixel / uiScreen.size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
