// The parts of the style that decide where the corners go. rect-styleTs describes the record.
var<private> styleBorderWidth: f32;
var<private> styleBorderColor: u32;
var<private> styleRotation: f32;
var<private> styleEdges: f32;

fn loadStyle(index: u32) {
  let words = loadWords(styleRecords, STYLE_TEXELS * index + 3u);
  let floats = bitcast<vec3f>(words.xzw);
  styleBorderWidth = floats.x;
  styleBorderColor = words.y;
  styleRotation = floats.y;
  styleEdges = floats.z;
}

// The rotation is clockwise, since y points down.
fn rotate(place: vec2f, angle: f32) -> vec2f {
  return place * cos(angle) + vec2f(-place.y, place.x) * sin(angle);
}

// Passes the loaded style to the fragment stage. `place` is the vertex's offset from the rect's centre, with y down.
fn writeRectVaryings(index: u32, image: u32, tint: vec4f, size: vec2f, place: vec2f) {
  let corners = loadWords(styleRecords, STYLE_TEXELS * index + 2u);
  let across = place.x / size.x + 0.5;
  let slot = imageSlot(image);
  v_place = place;
  v_top = mix(unpackColor(corners.x), unpackColor(corners.y), across) * tint;
  v_bottom = mix(unpackColor(corners.w), unpackColor(corners.z), across) * tint;
  v_shape = vec4f(size, styleBorderWidth, styleEdges);
  v_radii = min(loadFloats(styleRecords, STYLE_TEXELS * index + 1u), vec4f(0.5 * min(size.x, size.y)));
  v_border = unpackColor(styleBorderColor);
  v_frame = loadFloats(styleRecords, STYLE_TEXELS * index);
  v_image = vec4f(imageSet_sizes(i32(slot)).xyz, select(f32(slot), -1.0, image == 0u));
}
