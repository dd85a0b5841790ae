void storeSprite() {
  // Half floats end at 65504, and one infinity would spread through every blur.
  color = vec4(min(color.rgb, 60000.0) * view.lightScale, color.a);
}
