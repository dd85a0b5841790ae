fn storeColor() {
  var alpha = select(1.0, saturate(color.a), BLENDS);
  // Half floats end at 65504, and one infinity would spread through every blur.
  let stored = clamp(color.rgb * alpha, vec3f(0.0), vec3f(60000.0));
  // Added light hides what is behind a clear canvas only as far as it is bright.
  if (ADDS) { alpha = saturate(max(stored.r, max(stored.g, stored.b))); }
  color = vec4f(stored * view.lightScale, alpha);
}
