// Every BRDF declares these five names, which the steps of lighting use.

// The dielectric's reflectance at normal incidence, and the weight of its specular layer.
const vec3 dielectricF0 = vec3(0.04);
const float specularWeight = 1.0;

// The fraction of uniform light that a sheen reflects.
vec3 sheenReflectance() {
  return vec3(0.0);
}

// The fraction of light that passes through the sheen to the base.
float baseWeight() {
  return 1.0;
}

// The fraction of the light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
vec3 evaluateBrdf(vec3 toLight) {
  vec3 halfway = normalize(toLight + toEye);
  float nl = clamp(dot(surfaceNormal, toLight), 0.0, 1.0);
  float nv = abs(dot(surfaceNormal, toEye));
  float nh = clamp(dot(surfaceNormal, halfway), 0.0, 1.0);
  float lobe = specularLobe(nl, nv, nh);
  float grazing = fresnelWeight(halfway);
  vec3 dielectric = mix(surfaceColor.rgb / PI, vec3(lobe), mix(dielectricF0.r, 1.0, grazing));
  vec3 metal = lobe * mix(surfaceColor.rgb, vec3(1.0), grazing);
  return nl * mix(dielectric, metal, surfaceMetallic);
}
