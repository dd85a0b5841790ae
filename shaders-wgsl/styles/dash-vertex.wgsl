// The line's length, in repeats of the pattern.
var<private> repeats: f32;

// `v_dash` gets how many repeats of the pattern lie before the vertex, and the share of each that is drawn.
fn placeDashes() {
  // The length of a dash, that of a dash and a gap, and the offset.
  let dashes = material_dashes();
  let start = fract((bitcast<f32>(entryWord(ENTRY_WORDS - 1u)) - dashes.z) / dashes.y);
  repeats = distance(a_position, otherEnd) / dashes.y;
  // An end behind the near plane is about to be moved onto it.
  let own = pastNearPlane(clip);
  let others = pastNearPlane(projectOtherEnd());
  let moved = select(0.0, own / (own - others), own < 0.0 && others > 0.0);
  v_dash = vec2f(start + repeats * select(1.0 - moved, moved, corner.y < 0.0), dashes.x / dashes.y);
}
