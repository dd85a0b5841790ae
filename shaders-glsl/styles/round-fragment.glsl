void roundOffPoint() {
  if (dot(v_disc, v_disc) > 1.0) { discard; }
}
