fn addGlow() {
  let glow = settings.weight * blur();
  let texel = textureLoad(picture, vec2i(fragCoord.xy), 0);
  // Glow hides what is behind a clear canvas only as far as it is bright.
  let cover = saturate(max(glow.r, max(glow.g, glow.b)) / settings.lightScale);
  color = vec4f(min(texel.rgb + glow, vec3f(60000.0)), mix(texel.a, 1.0, cover));
}
