fn tap(x: f32, y: f32) -> vec3f {
  return source_sample(v_uv + 0.75 * settings.texel * vec2f(x, y)).rgb;
}

// A tent of 4×4 texels where it shrinks, and a little wider than bilinear filtering where it enlarges.
fn blur() -> vec3f {
  return 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
}

// With a weight below 1, it blends over the finer level.
fn blurGlow() {
  color = settings.weight * vec4f(blur(), 1.0);
}
