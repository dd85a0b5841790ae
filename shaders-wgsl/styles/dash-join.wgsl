// A joined line starts a margin early, and its pattern must too, or the dashes would be stretched.
fn extendDashes() {
  if (corner.y > 0.0 || distance(v_start.xy, v_start.zw) <= MIN_JOIN) { return; }
  // Perspective crowds the far part of a line together.
  let nearness = saturate(clip.w / max(projectOtherEnd().w, 1e-30));
  v_dash.x -= repeats * nearness * JOIN_MARGIN / max(distance(v_start.xy, v_end.xy), JOIN_MARGIN);
}
