void clipByPlanes() {
  float least = 0.0;
  for (int i = 0; i < int(section_count()); i++) {
    least = min(least, dot(clipPlane(i), vec4(v_position, 1.0)));
  }
  if (least < 0.0) { discard; }
}
