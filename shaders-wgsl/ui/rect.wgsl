// A box holds its top left corner and then its bottom right one, in device pixels.
var<private> rectBox: vec4f;
var<private> rectSnappedBox: vec4f;
var<private> rectClipBox: vec4f;
var<private> rectTint: vec4f;
var<private> rectImage: u32;
var<private> rectStyle: u32;

// The offset is a little over a half, so that an edge on a pixel's centre rounds the same way on every device.
fn snapBox(box: vec4f) -> vec4f {
  return floor(box + 0.502);
}

fn loadUiRect() {
  let texel = RECT_TEXELS * (vertexIndex >> 2u);
  let words = loadWords(quadRecords, texel + 1u);
  rectTint = unpackColor(words.x);
  rectImage = words.y;
  rectStyle = words.z;
  rectBox = loadFloats(quadRecords, texel) * uiScreen.pixelRatio;
  let edges = snapBox(rectBox);
  rectSnappedBox = vec4f(edges.xy, max(edges.zw, edges.xy + 1.0));
  let clipBox = snapBox(loadFloats(styleRecords, STYLE_TEXELS * words.w) * uiScreen.pixelRatio);
  rectClipBox = clamp(clipBox, vec4f(0.0), uiScreen.size.xyxy);
}

fn placeOnScreen(pixel: vec2f) {
  clip = vec4f((pixel / uiScreen.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}
