// Over an opaque backdrop, alpha has no use, and holds the brightness of the display colour in its place.
fn copyBackdrop() {
  color = light_texel(fragCoord.xy);
  let texel = mask_texel(fragCoord.xy);
  let scale = settings.displayScale;
  if (HAS_TONE_MASK) { color = vec4f(limitEdge(color.rgb / scale, texel) * scale, color.a); }
  if (settings.isOpaque > 0.0) { color.a = select(0.0, texel.r, HAS_TONE_MASK); }
}
