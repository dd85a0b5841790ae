// The light of one texel that is above the threshold. A display colour isn't light, and never glows.
vec3 excess(float x, float y) {
  vec2 uv = v_uv + 0.5 * settings.texel * vec2(x, y);
  vec3 stored = source_sample(uv).rgb;
  vec3 light = stored * (1.0 - displayShare(stored / settings.displayScale, mask_sample(uv)));
  // The cap keeps one glint of the sun from flooding the picture.
  float peak = max(max(light.r, light.g), max(light.b, 1e-6));
  return light * clamp(peak - settings.threshold, 0.0, CAP * settings.displayScale) / peak;
}

// The threshold needs whole texels, since filtering first would take a small highlight below it.
void selectGlow() {
  color = vec4(0.25 * (excess(-1.0, -1.0) + excess(1.0, -1.0) + excess(-1.0, 1.0) + excess(1.0, 1.0)), 1.0);
}
