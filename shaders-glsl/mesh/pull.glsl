// The number of the point or the line.
uint element;
// Which corner of its quad the vertex is, as −1 or 1 across a line and along it.
vec2 corner;
// Whether it is a far corner of the quad that rounds off a joined line.
bool isTip;
// Where the line's other vertex is, before any pose.
vec3 otherEnd;

uint loadWord(uint at) {
  uint row = at / ROW_WORDS;
  uint height = uint(textureSize(meshWords, 0).y);
  uint layer = row / height;
  return texelFetch(meshWords, ivec3(at % ROW_WORDS, row - layer * height, layer), 0).x;
}

// A field has its offset and its length in words, the bits of each number (negative if signed), and what 1 is stored as.
vec4 pull(uint index, vec4 field) {
  uint at = 1u + index * VERTEX_WORDS + uint(field.x);
  uvec4 words = uvec4(loadWord(at));
  if (field.y > 1.0) { words.y = loadWord(at + 1u); }
  if (field.y > 2.0) { words.z = loadWord(at + 2u); }
  if (field.y > 3.0) { words.w = loadWord(at + 3u); }
  uint bits = uint(abs(field.z));
  if (bits == 32u) { return uintBitsToFloat(words); }
  uvec4 high = bits == 16u ? words.xxyy << uvec4(16u, 0u, 16u, 0u) : words << uvec4(24u, 16u, 8u, 0u);
  uvec4 spare = uvec4(32u - bits);
  return (field.z < 0.0 ? vec4(ivec4(high) >> spare) : vec4(high >> spare)) / field.w;
}

// One word of the element's entry in the list. Without a list, the elements take the vertices in order.
uint entryWord(uint place) {
  if (ENTRY_WORDS == 0u) { return POINTS ? element : 2u * element + place; }
  return loadWord(loadWord(0u) + element * ENTRY_WORDS + place);
}

vec3 entryPosition(uint place) {
  return pull(entryWord(place), a_position_FIELD).xyz;
}

// Leaves in `vertexIndex` the mesh's vertex for this corner. The quad of a bend starts with no length, at its line's end.
void pickCorner() {
  uint quad = vertexIndex / 6u;
  // The digits, from the right, are the corners of two triangles.
  uint place = (0x312210u >> (4u * (vertexIndex % 6u))) & 3u;
  bool isBend = JOINED && quad % 2u == 1u;
  uint end = uint(isBend || place > 1u);
  element = JOINED ? quad / 2u : quad;
  corner = vec2(place & 1u, end) * 2.0 - 1.0;
  isTip = isBend && place > 1u;
  vertexIndex = entryWord(POINTS ? 0u : end);
  if (!POINTS) { otherEnd = entryPosition(1u - end); }
}
