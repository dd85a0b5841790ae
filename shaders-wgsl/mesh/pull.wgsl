// The number of the point or the line.
var<private> element: u32;
// Which corner of its quad the vertex is, as −1 or 1 across a line and along it.
var<private> corner: vec2f;
// Whether it is a far corner of the quad that rounds off a joined line.
var<private> isTip: bool;
// Where the line's other vertex is, before any pose.
var<private> otherEnd: vec3f;

fn loadWord(at: u32) -> u32 {
  let row = at / ROW_WORDS;
  let height = textureDimensions(meshWords).y;
  let layer = row / height;
  return textureLoad(meshWords, vec2u(at % ROW_WORDS, row - layer * height), layer, 0).x;
}

// A field has its offset and its length in words, the bits of each number (negative if signed), and what 1 is stored as.
fn pull(index: u32, field: vec4f) -> vec4f {
  let at = 1u + index * VERTEX_WORDS + u32(field.x);
  var words = vec4u(loadWord(at));
  if (field.y > 1.0) { words.y = loadWord(at + 1u); }
  if (field.y > 2.0) { words.z = loadWord(at + 2u); }
  if (field.y > 3.0) { words.w = loadWord(at + 3u); }
  let bits = u32(abs(field.z));
  if (bits == 32u) { return bitcast<vec4f>(words); }
  let high = select(words << vec4u(24u, 16u, 8u, 0u), words.xxyy << vec4u(16u, 0u, 16u, 0u), bits == 16u);
  let spare = vec4u(32u - bits);
  return select(vec4f(high >> spare), vec4f(bitcast<vec4i>(high) >> spare), field.z < 0.0) / field.w;
}

// One word of the element's entry in the list. Without a list, the elements take the vertices in order.
fn entryWord(place: u32) -> u32 {
  if (ENTRY_WORDS == 0u) { return select(2u * element + place, element, POINTS); }
  return loadWord(loadWord(0u) + element * ENTRY_WORDS + place);
}

fn entryPosition(place: u32) -> vec3f {
  return pull(entryWord(place), a_position_FIELD).xyz;
}

// Leaves in `vertexIndex` the mesh's vertex for this corner. The quad of a bend starts with no length, at its line's end.
fn pickCorner() {
  let quad = vertexIndex / 6u;
  // The digits, from the right, are the corners of two triangles.
  let place = (0x312210u >> (4u * (vertexIndex % 6u))) & 3u;
  let isBend = JOINED && quad % 2u == 1u;
  let end = u32(isBend || place > 1u);
  element = select(quad, quad / 2u, JOINED);
  corner = vec2f(vec2u(place & 1u, end)) * 2.0 - 1.0;
  isTip = isBend && place > 1u;
  vertexIndex = entryWord(select(end, 0u, POINTS));
  if (!POINTS) { otherEnd = entryPosition(1u - end); }
}
