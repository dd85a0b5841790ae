void addGlow() {
  vec3 glow = settings.weight * blur();
  vec4 texel = texelFetch(picture, ivec2(fragCoord.xy), 0);
  // Glow hides what is behind a clear canvas only as far as it is bright.
  float cover = clamp(max(glow.r, max(glow.g, glow.b)) / settings.lightScale, 0.0, 1.0);
  color = vec4(min(texel.rgb + glow, vec3(60000.0)), mix(texel.a, 1.0, cover));
}
