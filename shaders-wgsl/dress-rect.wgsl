struct Style {
  borderWidth: f32,
  borderColor: u32,
  rotation: f32,
  edges: f32,
}

fn pullStyle(index: u32) -> Style {
  let words = pull(styleRecords, 4u * index + 3u);
  let floats = bitcast<vec3f>(words.xzw);
  return Style(floats.x, words.y, floats.y, floats.z);
}

// Clockwise, where y points down.
fn turn(place: vec2f, angle: f32) -> vec2f {
  return place * cos(angle) + vec2f(-place.y, place.x) * sin(angle);
}

// Hands a rect's look to the fragment stage. `place` is the vertex from the rect's centre, with y down.
fn dressRect(index: u32, style: Style, image: u32, tint: vec4f, size: vec2f, place: vec2f) {
  let corners = pull(styleRecords, 4u * index + 2u);
  let across = place.x / size.x + 0.5;
  let slot = (image + 7u) & 7u;
  v_place = place;
  v_top = mix(unpackColor(corners.x), unpackColor(corners.y), across) * tint;
  v_bottom = mix(unpackColor(corners.w), unpackColor(corners.z), across) * tint;
  v_shape = vec4f(size, style.borderWidth, style.edges);
  v_radii = min(pullFloats(styleRecords, 4u * index + 1u), vec4f(0.5 * min(size.x, size.y)));
  v_border = unpackColor(style.borderColor);
  v_frame = pullFloats(styleRecords, 4u * index);
  v_image = vec4f(imageSet.sizes[slot].xyz, select(f32(slot), -1.0, image == 0u));
}
