// The parts of the style that decide where the corners go. rect-styleTs describes the record.
float styleBorderWidth;
uint styleBorderColor;
float styleRotation;
float styleEdges;

void loadStyle(uint index) {
  uvec4 words = loadWords(styleRecords, STYLE_TEXELS * index + 3u);
  vec3 floats = uintBitsToFloat(words.xzw);
  styleBorderWidth = floats.x;
  styleBorderColor = words.y;
  styleRotation = floats.y;
  styleEdges = floats.z;
}

// The rotation is clockwise, since y points down.
vec2 rotate(vec2 place, float angle) {
  return place * cos(angle) + vec2(-place.y, place.x) * sin(angle);
}

// Passes the loaded style to the fragment stage. `place` is the vertex's offset from the rect's centre, with y down.
void writeRectVaryings(uint index, uint image, vec4 tint, vec2 size, vec2 place) {
  uvec4 corners = loadWords(styleRecords, STYLE_TEXELS * index + 2u);
  float across = place.x / size.x + 0.5;
  uint slot = imageSlot(image);
  v_place = place;
  v_top = mix(unpackColor(corners.x), unpackColor(corners.y), across) * tint;
  v_bottom = mix(unpackColor(corners.w), unpackColor(corners.z), across) * tint;
  v_shape = vec4(size, styleBorderWidth, styleEdges);
  v_radii = min(loadFloats(styleRecords, STYLE_TEXELS * index + 1u), 0.5 * min(size.x, size.y));
  v_border = unpackColor(styleBorderColor);
  v_frame = loadFloats(styleRecords, STYLE_TEXELS * index);
  v_image = vec4(imageSet_sizes(int(slot)).xyz, image == 0u ? -1.0 : float(slot));
}
