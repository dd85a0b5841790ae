// Halfway vector `i` of `count`, around +Z. The vectors lie on a golden spiral, with the density of the GGX distribution.
vec3 sampleGgx(float i, float count, float alpha2) {
  float share = (i + 0.5) / count;
  float sine2 = alpha2 * share / (1.0 + (alpha2 - 1.0) * share);
  float turn = 6.2831853 * (fract(i * 0.618034) - 0.5);
  return vec3(sqrt(sine2) * vec2(cos(turn), sin(turn)), sqrt(1.0 - sine2));
}
