const float PI = 3.14159265;

// The GGX distribution times Smith's visibility term. The arguments are cosines with the surface's normal: those of the
// light, the eye and the halfway vector.
float specularLobe(float nl, float nv, float nh) {
  // Lights have no size, so on a perfect mirror their highlights would miss every pixel.
  float roughness = max(surfaceRoughness, 0.05);
  float alpha2 = roughness * roughness * roughness * roughness;
  float spread = nh * nh * (alpha2 - 1.0) + 1.0;
  float masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  return alpha2 / (PI * spread * spread * masking);
}

// Schlick's weight of the reflectance at a grazing angle.
float fresnelWeight(vec3 halfway) {
  return pow(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0), 5.0);
}
