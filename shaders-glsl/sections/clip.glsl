// `v_position` won't do: at the edge of a face that is seen from the side, it can lie far outside the face.
void clipByPlanes() {
  float least = 0.0;
  for (int i = 0; i < int(section_count()); i++) {
    least = min(least, dot(clipPlane(i), vec4(v_covered, 1.0)));
  }
  if (least < 0.0) { discard; }
}
