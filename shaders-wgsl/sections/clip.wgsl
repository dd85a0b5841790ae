fn clipByPlanes() {
  var least = 0.0;
  for (var i = 0; i < i32(section_count()); i++) {
    least = min(least, dot(clipPlane(i), vec4f(v_position, 1.0)));
  }
  if (least < 0.0) { discard; }
}
