fn addGlow() {
  let glow = settings.weight * blur();
  let texel = picture_texel(fragCoord.xy);
  // On a transparent canvas, glow covers the page in proportion to its brightness.
  let cover = settings.glowCover * saturate(max(glow.r, max(glow.g, glow.b)) / settings.displayScale);
  color = vec4f(min(texel.rgb + glow, vec3f(MAX_LIGHT)), mix(texel.a, 1.0, cover));
}
