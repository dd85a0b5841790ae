fn maskTexel() -> vec4f {
  return mask_texel(v_uv * mask_size());
}

fn limitEdges() {
  color = vec4f(limitEdge(color.rgb, maskTexel()), color.a);
}

fn storeAgain() {
  color = vec4f(color.rgb / settings.gain, color.a);
}

// Takes the display colour out of `color`, which leaves the light.
fn splitColor() {
  let mask = maskTexel();
  var rgb = color.rgb;
  // The background must match the page, so it is restored. Rounding moves it by up to a step of the display, and by
  // twice that on the fixed tier, whose gain is 4.
  let rounding = sqrt(settings.gain) * (0.0007 + 0.008 * sqrt(settings.background));
  let isBackground = all(abs(rgb - settings.background) <= rounding);
  if (mask.r > 0.0 && isBackground) { rgb = settings.background; }
  displayColor = rgb * displayShare(rgb, mask);
  color = vec4f(rgb - displayColor, color.a);
}
