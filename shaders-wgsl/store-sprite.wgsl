fn storeSprite() {
  // Half floats end at 65504, and one infinity would spread through every blur.
  color = vec4f(min(color.rgb, vec3f(60000.0)) * view.lightScale, color.a);
}
