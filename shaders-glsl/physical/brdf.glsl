// The BRDF of KHR_materials_specular under the sheen of KHR_materials_sheen. It declares the same five names as
// lighting/standard-brdf, which explains them.
vec3 dielectricF0;
float specularWeight;
vec3 sheenColor;
float sheenRoughness;

void applyPhysicalFactors() {
  float ratio = (material_ior() - 1.0) / (material_ior() + 1.0);
  dielectricF0 = ratio * ratio * material_specularColor();
  specularWeight = material_specular();
  sheenColor = material_sheenColor();
  sheenRoughness = material_sheenRoughness();
}

// The fraction of uniform light that a white sheen reflects. It is a fit to the integral of the BRDF, good to 0.03.
float sheenAlbedo() {
  float nv = max(abs(dot(surfaceNormal, toEye)), 1e-4);
  float roughness = max(sheenRoughness, 0.1);
  float fall = pow(nv, 0.947) * (1.186 / roughness - 0.059) + 0.266 * nv * nv / roughness;
  return min((0.126 + 0.101 * roughness + 0.332 / roughness) * exp(-fall), 1.0);
}

vec3 sheenReflectance() {
  return sheenColor * sheenAlbedo();
}

float baseWeight() {
  return 1.0 - min(max(sheenColor.r, max(sheenColor.g, sheenColor.b)) * sheenAlbedo(), 1.0);
}

vec3 evaluateBrdf(vec3 toLight) {
  vec3 halfway = normalize(toLight + toEye);
  float nl = clamp(dot(surfaceNormal, toLight), 0.0, 1.0);
  float nv = abs(dot(surfaceNormal, toEye));
  float nh = clamp(dot(surfaceNormal, halfway), 0.0, 1.0);
  float lobe = specularLobe(nl, nv, nh);
  float grazing = fresnelWeight(halfway);
  vec3 fresnel = specularWeight * mix(clamp(dielectricF0, 0.0, 1.0), vec3(1.0), grazing);
  vec3 dielectric = (1.0 - max(fresnel.r, max(fresnel.g, fresnel.b))) * surfaceColor.rgb / PI + fresnel * lobe;
  vec3 metal = lobe * mix(surfaceColor.rgb, vec3(1.0), grazing);

  float power = pow(max(sheenRoughness, 0.1), -2.0);
  float distribution = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  vec3 sheen = sheenColor * distribution / max(4.0 * (nl + nv - nl * nv), 1e-4);
  return nl * (sheen + baseWeight() * mix(dielectric, metal, surfaceMetallic));
}
