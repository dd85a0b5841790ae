// A rotated rect can't be clipped by moving its corners.
fn clipRect() {
  if (any(fragCoord.xy < v_clip.xy) || any(fragCoord.xy > v_clip.zw)) { color = vec4f(0.0); }
}
