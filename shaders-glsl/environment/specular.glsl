// A surface that curves within a pixel blurs what it mirrors, as roughness does.
float roughnessInPixel(float roughness) {
  float curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  return clamp(max(roughness, 0.5 * sqrt(curve)), 0.0, 1.0);
}

// The first half of the split-sum approximation: the light that a specular lobe gathers. A rough lobe leans towards
// the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
vec3 specularLightAt(vec3 normal, float given) {
  float roughness = roughnessInPixel(given);
  float alpha = roughness * roughness;
  vec3 lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  float exponent = exp2(-16.0 * roughness - 1.0);
  float unoccluded = clamp(pow(facing(normal) + surfaceOcclusion + 1e-6, exponent) - 1.0 + surfaceOcclusion, 0.0, 1.0);
  return sampleEnvironment(lobe, roughness) * unoccluded;
}

// The second half: a scale and a bias for the reflectance at normal incidence.
vec2 reflectanceSums(vec3 normal, float roughness) {
  vec2 at = REFLECTANCE_SIDE * vec2(sqrt(facing(normal)), roughnessInPixel(roughness));
  return sampleTables(clamp(at, vec2(0.5), vec2(REFLECTANCE_SIDE - 0.5)) + vec2(0.0, 6.0 * IRRADIANCE_SIDE)).rg;
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
vec3 multipleScattering(vec3 f0, vec2 sums) {
  vec3 kept = mix(f0, vec3(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (f0 * sums.x + sums.y) * kept / (1.0 - kept);
}
