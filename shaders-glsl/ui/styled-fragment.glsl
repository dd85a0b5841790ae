// A rotated rect can't be clipped by moving its corners.
void clipRect() {
  if (any(lessThan(fragCoord.xy, v_clip.xy)) || any(greaterThan(fragCoord.xy, v_clip.zw))) { color = vec4(0.0); }
}
