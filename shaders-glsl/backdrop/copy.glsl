// Over an opaque backdrop, alpha has no use, and holds the brightness of the display colour in its place.
void copyBackdrop() {
  color = light_texel(fragCoord.xy);
  vec4 texel = mask_texel(fragCoord.xy);
  float scale = settings.displayScale;
  if (settings.hasToneMask > 0.0) { color = vec4(limitEdge(color.rgb / scale, texel) * scale, color.a); }
  if (settings.isOpaque > 0.0) { color.a = settings.hasToneMask * texel.r; }
}
