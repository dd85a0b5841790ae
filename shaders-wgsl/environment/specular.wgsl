// A surface that curves within a pixel blurs what it mirrors, as roughness does.
fn roughnessInPixel(roughness: f32) -> f32 {
  let curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  return saturate(max(roughness, 0.5 * sqrt(curve)));
}

// The first half of the split-sum approximation: the light that a specular lobe gathers. A rough lobe leans towards
// the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
fn specularLightAt(normal: vec3f, given: f32) -> vec3f {
  let roughness = roughnessInPixel(given);
  let alpha = roughness * roughness;
  let lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  let exponent = exp2(-16.0 * roughness - 1.0);
  let unoccluded = saturate(pow(facing(normal) + surfaceOcclusion + 1e-6, exponent) - 1.0 + surfaceOcclusion);
  return sampleEnvironment(lobe, roughness) * unoccluded;
}

// The second half: a scale and a bias for the reflectance at normal incidence.
fn reflectanceSums(normal: vec3f, roughness: f32) -> vec2f {
  let at = REFLECTANCE_SIDE * vec2f(sqrt(facing(normal)), roughnessInPixel(roughness));
  return sampleTables(clamp(at, vec2f(0.5), vec2f(REFLECTANCE_SIDE - 0.5)) + vec2f(0.0, 6.0 * IRRADIANCE_SIDE)).rg;
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
fn multipleScattering(f0: vec3f, sums: vec2f) -> vec3f {
  let kept = mix(f0, vec3f(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (f0 * sums.x + sums.y) * kept / (1.0 - kept);
}
