struct Style {
  float borderWidth;
  uint borderColor;
  float rotation;
  float edges;
};

Style pullStyle(uint index) {
  uvec4 words = pull(styleRecords, 4u * index + 3u);
  vec3 floats = uintBitsToFloat(words.xzw);
  return Style(floats.x, words.y, floats.y, floats.z);
}

// Clockwise, where y points down.
vec2 turn(vec2 place, float angle) {
  return place * cos(angle) + vec2(-place.y, place.x) * sin(angle);
}

// Hands a rect's look to the fragment stage. `place` is the vertex from the rect's centre, with y down.
void dressRect(uint index, Style style, uint image, vec4 tint, vec2 size, vec2 place) {
  uvec4 corners = pull(styleRecords, 4u * index + 2u);
  float across = place.x / size.x + 0.5;
  uint slot = (image + 7u) & 7u;
  v_place = place;
  v_top = mix(unpackColor(corners.x), unpackColor(corners.y), across) * tint;
  v_bottom = mix(unpackColor(corners.w), unpackColor(corners.z), across) * tint;
  v_shape = vec4(size, style.borderWidth, style.edges);
  v_radii = min(pullFloats(styleRecords, 4u * index + 1u), 0.5 * min(size.x, size.y));
  v_border = unpackColor(style.borderColor);
  v_frame = pullFloats(styleRecords, 4u * index);
  v_image = vec4(imageSet.sizes[slot].xyz, image == 0u ? -1.0 : float(slot));
}
