// Khronos PBR Neutral: colours below the shoulder keep their hue and saturation.
fn toneMapNeutral(scene: vec3f) -> vec3f {
  let least = min(scene.r, min(scene.g, scene.b));
  let shifted = scene - select(0.04, least - 6.25 * least * least, least < 0.08);
  let peak = max(shifted.r, max(shifted.g, shifted.b));
  if (peak < 0.76) { return shifted; }
  let newPeak = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3f(newPeak), shifted * newPeak / peak, 1.0 / (0.15 * (peak - newPeak) + 1.0));
}

// Stephen Hill's fit of the ACES curve, with the usual gain of 1 / 0.6.
fn toneMapAces(scene: vec3f) -> vec3f {
  let wide = mat3x3f(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * scene / 0.6;
  let curved = (wide * (wide + 0.0245786) - 0.000090537) / (wide * (0.983729 * wide + 0.432951) + 0.238081);
  return mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * curved;
}

fn copySource() {
  color = source_texel(v_uv * source_size());
}

fn scaleSource() {
  copySource();
  color *= vec4f(vec3f(settings.gain), 1.0);
}

// Additive light over other views has left their alpha alone. On a transparent canvas, it must still cover the page.
fn coverByBrightness() {
  color.a = max(color.a, max(color.r, max(color.g, color.b)));
}

// A view that lies over others may add light where it covers nothing, so its colour is not divided by its alpha.
fn writeOutput() {
  let alpha = saturate(color.a);
  let cover = select(max(alpha, 0.0001), 1.0, IS_OVERLAY);
  var shown = max(color.rgb / cover, vec3f(0.0));
  if (NEUTRAL) { shown = toneMapNeutral(shown); }
  if (ACES) { shown = toneMapAces(shown); }
  shown = saturate(max(shown, vec3f(0.0)) + displayColor / cover);
  if (ENCODES) { shown = encodeSrgb(shown); }
  color = vec4f(shown * select(alpha, 1.0, IS_OVERLAY), alpha);
}
