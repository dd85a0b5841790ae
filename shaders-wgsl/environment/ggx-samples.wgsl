// Halfway vector `i` of `count`, around +Z. The vectors lie on a golden spiral, with the density of the GGX distribution.
fn sampleGgx(i: f32, count: f32, alpha2: f32) -> vec3f {
  let share = (i + 0.5) / count;
  let sine2 = alpha2 * share / (1.0 + (alpha2 - 1.0) * share);
  let turn = 6.2831853 * (fract(i * 0.618034) - 0.5);
  return vec3f(sqrt(sine2) * vec2f(cos(turn), sin(turn)), sqrt(1.0 - sine2));
}
