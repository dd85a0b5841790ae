void cutGaps() {
  if (fract(v_dash.x) > v_dash.y) { discard; }
}
