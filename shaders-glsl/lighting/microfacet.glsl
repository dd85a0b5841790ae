const float PI = 3.14159265;
// What a dielectric with an index of refraction of 1.5 reflects at normal incidence.
const float DIELECTRIC_F0 = 0.04;

// The cosine of the angle from which a surface with this normal is seen.
float facing(vec3 normal) {
  return min(abs(dot(normal, toEye)), 1.0);
}

// The square of the roughness. Lights have no size, so on a perfect mirror their highlights would miss every pixel.
float alphaOf(float roughness) {
  return max(roughness * roughness, 0.0025);
}

// The GGX distribution times Smith's visibility term, times the cosine of the light.
float specularLobe(vec3 normal, float alpha, vec3 toLight) {
  float nl = clamp(dot(normal, toLight), 0.0, 1.0);
  float nv = facing(normal);
  float nh = clamp(dot(normal, normalize(toLight + toEye)), 0.0, 1.0);
  float alpha2 = alpha * alpha;
  float spread = nh * nh * (alpha2 - 1.0) + 1.0;
  float masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  return nl * alpha2 / (PI * spread * spread * masking);
}

// Schlick's weight of the reflectance at a grazing angle.
float fresnelWeight(float cosine) {
  return pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
}
