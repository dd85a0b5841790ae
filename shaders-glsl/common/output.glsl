// Khronos PBR Neutral: colours below the shoulder keep their hue and saturation.
vec3 toneMapNeutral(vec3 scene) {
  float least = min(scene.r, min(scene.g, scene.b));
  vec3 shifted = scene - (least < 0.08 ? least - 6.25 * least * least : 0.04);
  float peak = max(shifted.r, max(shifted.g, shifted.b));
  if (peak < 0.76) { return shifted; }
  float newPeak = 1.0 - 0.0576 / (peak - 0.52);
  return mix(vec3(newPeak), shifted * newPeak / peak, 1.0 / (0.15 * (peak - newPeak) + 1.0));
}

// Stephen Hill's fit of the ACES curve, with the usual gain of 1 / 0.6.
vec3 toneMapAces(vec3 scene) {
  vec3 wide = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * scene / 0.6;
  vec3 curved = (wide * (wide + 0.0245786) - 0.000090537) / (wide * (0.983729 * wide + 0.432951) + 0.238081);
  return mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * curved;
}

void copySource() {
  color = source_texel(v_uv * source_size());
}

void scaleSource() {
  copySource();
  color.rgb *= settings.gain;
}

// Additive light over other views has left their alpha alone. On a transparent canvas, it must still cover the page.
void coverByBrightness() {
  color.a = max(color.a, max(color.r, max(color.g, color.b)));
}

// A view that lies over others may add light where it covers nothing, so its colour is not divided by its alpha.
void writeOutput() {
  float alpha = clamp(color.a, 0.0, 1.0);
  float cover = IS_OVERLAY ? 1.0 : max(alpha, 0.0001);
  vec3 shown = max(color.rgb / cover, 0.0);
  if (NEUTRAL) { shown = toneMapNeutral(shown); }
  if (ACES) { shown = toneMapAces(shown); }
  shown = clamp(max(shown, 0.0) + displayColor / cover, 0.0, 1.0);
  if (ENCODES) { shown = encodeSrgb(shown); }
  color = vec4(shown * (IS_OVERLAY ? 1.0 : alpha), alpha);
}
