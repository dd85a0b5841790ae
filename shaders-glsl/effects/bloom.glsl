vec3 tap(float x, float y) {
  vec3 light = source_sample(v_uv + settings.texel * vec2(x, y)).rgb;
  if (!SELECTS) { return light; }
  // The cap keeps one glint of the sun from flooding the picture.
  float peak = max(max(light.r, light.g), max(light.b, 1e-6));
  return light * clamp(peak - settings.threshold, 0.0, settings.cap) / peak;
}

// A tent of 4×4 texels where it shrinks, and a little wider than bilinear filtering where it enlarges.
// The threshold needs whole texels, since filtering first would take a small highlight below it.
vec3 blur() {
  float reach = SELECTS ? 0.5 : 0.75;
  return 0.25 * (tap(-reach, -reach) + tap(reach, -reach) + tap(-reach, reach) + tap(reach, reach));
}

// With a weight below 1, it blends over the finer level.
void blurGlow() {
  color = settings.weight * vec4(blur(), 1.0);
}
