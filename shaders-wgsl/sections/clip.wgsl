// `v_position` won't do: at the edge of a face that is seen from the side, it can lie far outside the face.
fn clipByPlanes() {
  var least = 0.0;
  for (var i = 0; i < i32(section_count()); i++) {
    least = min(least, dot(clipPlane(i), vec4f(v_covered, 1.0)));
  }
  if (least < 0.0) { discard; }
}
