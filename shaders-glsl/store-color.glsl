void storeColor() {
  float alpha = BLENDS ? clamp(color.a, 0.0, 1.0) : 1.0;
  // Half floats end at 65504, and one infinity would spread through every blur.
  vec3 stored = clamp(color.rgb * alpha, vec3(0.0), vec3(60000.0));
  // Added light hides what is behind a clear canvas only as far as it is bright.
  if (ADDS) { alpha = clamp(max(stored.r, max(stored.g, stored.b)), 0.0, 1.0); }
  color = vec4(stored * view.lightScale, alpha);
}
