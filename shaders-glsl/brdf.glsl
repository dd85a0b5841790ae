const float PI = 3.14159265;

// The share of light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
vec3 reflected(vec3 toLight) {
  vec3 halfway = normalize(toLight + toEye);
  float nl = clamp(dot(surface.normal, toLight), 0.0, 1.0);
  float nv = abs(dot(surface.normal, toEye));
  float nh = clamp(dot(surface.normal, halfway), 0.0, 1.0);
  // A perfect mirror would show a light of no size in no pixel.
  float roughness = max(surface.roughness, 0.05);
  float alpha2 = roughness * roughness * roughness * roughness;
  float spread = nh * nh * (alpha2 - 1.0) + 1.0;
  float masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  float specular = alpha2 / (PI * spread * spread * masking);
  float grazing = pow(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0), 5.0);
  vec3 dielectric = mix(surface.color.rgb / PI, vec3(specular), mix(0.04, 1.0, grazing));
  vec3 metal = specular * mix(surface.color.rgb, vec3(1.0), grazing);
  return nl * mix(dielectric, metal, surface.metallic);
}
