void addGlow() {
  vec3 glow = settings.weight * blur();
  vec4 texel = picture_texel(fragCoord.xy);
  // On a transparent canvas, glow covers the page in proportion to its brightness.
  float cover = settings.glowCover * clamp(max(glow.r, max(glow.g, glow.b)) / settings.displayScale, 0.0, 1.0);
  color = vec4(min(texel.rgb + glow, vec3(MAX_LIGHT)), mix(texel.a, 1.0, cover));
}
