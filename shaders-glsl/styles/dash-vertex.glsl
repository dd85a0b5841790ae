// The line's length, in repeats of the pattern.
float repeats;

// `v_dash` gets how many repeats of the pattern lie before the vertex, and the share of each that is drawn.
void placeDashes() {
  // The length of a dash, that of a dash and a gap, and the offset.
  vec4 dashes = material_dashes();
  float start = fract((uintBitsToFloat(entryWord(ENTRY_WORDS - 1u)) - dashes.z) / dashes.y);
  repeats = distance(a_position, otherEnd) / dashes.y;
  // An end behind the near plane is about to be moved onto it.
  float own = pastNearPlane(clip);
  float others = pastNearPlane(projectOtherEnd());
  float moved = own < 0.0 && others > 0.0 ? own / (own - others) : 0.0;
  v_dash = vec2(start + repeats * (corner.y < 0.0 ? moved : 1.0 - moved), dashes.x / dashes.y);
}
