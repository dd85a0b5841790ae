// Every BRDF declares these two functions, which the steps of lighting use.

// What the surface shows under an ambient light of 1.
vec3 ambientAlbedo() {
  return surfaceColor.rgb;
}

// The fraction of the light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
vec3 evaluateBrdf(vec3 toLight) {
  float lobe = specularLobe(surfaceNormal, alphaOf(surfaceRoughness), toLight);
  float grazing = fresnelWeight(dot(toEye, normalize(toLight + toEye)));
  vec3 diffuse = surfaceColor.rgb * clamp(dot(surfaceNormal, toLight), 0.0, 1.0) / PI;
  vec3 dielectric = mix(diffuse, vec3(lobe), mix(DIELECTRIC_F0, 1.0, grazing));
  return mix(dielectric, lobe * mix(surfaceColor.rgb, vec3(1.0), grazing), surfaceMetallic);
}
