vec4 maskTexel() {
  return mask_texel(v_uv * mask_size());
}

void limitEdges() {
  color.rgb = limitEdge(color.rgb, maskTexel());
}

void storeAgain() {
  color.rgb /= settings.gain;
}

// Takes the display colour out of `color`, which leaves the light.
void splitColor() {
  vec4 mask = maskTexel();
  vec3 rgb = color.rgb;
  // The background must match the page, so it is restored. Rounding moves it by up to a step of the display, and by
  // twice that on the fixed tier, whose gain is 4.
  vec3 rounding = sqrt(settings.gain) * (0.0007 + 0.008 * sqrt(settings.background));
  bool isBackground = all(lessThanEqual(abs(rgb - settings.background), rounding));
  if (mask.r > 0.0 && isBackground) { rgb = settings.background; }
  displayColor = rgb * displayShare(rgb, mask);
  color.rgb = rgb - displayColor;
}
