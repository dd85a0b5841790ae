// Over an opaque backdrop, alpha has no use, and holds the brightness of the display colour in its place.
fn copyBackdrop() {
  color = light_texel(fragCoord.xy);
  let texel = mask_texel(fragCoord.xy);
  let scale = settings.displayScale;
  if (settings.hasToneMask > 0.0) { color = vec4f(limitEdge(color.rgb / scale, texel) * scale, color.a); }
  if (settings.isOpaque > 0.0) { color.a = settings.hasToneMask * texel.r; }
}
