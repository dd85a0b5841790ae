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
  // The fixed tier rounds a colour by up to a step of the display. The background must match the page, so it is restored.
  let isBackground = all(abs(rgb - settings.background) <= 0.0007 + 0.008 * sqrt(settings.background));
  if (mask.r > 0.0 && isBackground) { rgb = settings.background; }
  displayColor = rgb * displayShare(rgb, mask);
  color = vec4f(rgb - displayColor, color.a);
}
