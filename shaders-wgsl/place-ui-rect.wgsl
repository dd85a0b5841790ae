// Boxes are min then max, in device pixels.
struct UiRect {
  box: vec4f,
  snapped: vec4f,
  shown: vec4f,
  color: vec4f,
  image: u32,
  style: u32,
}

var<private> uiRect: UiRect;

// A little past a half, so that no device's rounding decides a tie.
fn snapBox(box: vec4f) -> vec4f {
  return floor(box + 0.502);
}

fn loadUiRect() {
  let texel = 2u * (vertexIndex >> 2u);
  let box = pullFloats(quadRecords, texel) * uiScreen.pixelRatio;
  let words = pull(quadRecords, texel + 1u);
  let edges = snapBox(box);
  let shown = snapBox(pullFloats(styleRecords, 4u * words.w) * uiScreen.pixelRatio);
  uiRect = UiRect(
    box,
    vec4f(edges.xy, max(edges.zw, edges.xy + 1.0)),
    clamp(shown, vec4f(0.0), uiScreen.size.xyxy),
    unpackColor(words.x),
    words.y,
    words.z
  );
}

fn placeOnScreen(pixel: vec2f) {
  clip = vec4f((pixel / uiScreen.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}
