fn fillPlainRect() {
  let alongX = dpdx(v_uv);
  let alongY = dpdy(v_uv);
  color = v_color;
  if (v_slot >= 0.0) { color *= toBlendSpace(sampleSlot(v_slot, v_uv, alongX, alongY)); }
}
