vec3 tap(float x, float y) {
  return source_sample(v_uv + 0.75 * settings.texel * vec2(x, y)).rgb;
}

// A tent of 4×4 texels where it shrinks, and a little wider than bilinear filtering where it enlarges.
vec3 blur() {
  return 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
}

// With a weight below 1, it blends over the finer level.
void blurGlow() {
  color = settings.weight * vec4(blur(), 1.0);
}
