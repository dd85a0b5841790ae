void fillPlainRect() {
  vec2 alongX = dFdx(v_uv);
  vec2 alongY = dFdy(v_uv);
  color = v_color;
  if (v_slot >= 0.0) { color *= toBlendSpace(sampleSlot(v_slot, v_uv, alongX, alongY)); }
}
