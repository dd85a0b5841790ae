const float PI = 3.14159265;

// The share of even light that a white sheen reflects: a fit to the sum of its BRDF, good to 0.03.
float sheenAlbedo() {
  float nv = max(abs(dot(surface.normal, toEye)), 1e-4);
  float roughness = max(coating.sheenRoughness, 0.1);
  float fall = pow(nv, 0.947) * (1.186 / roughness - 0.059) + 0.266 * nv * nv / roughness;
  return min((0.126 + 0.101 * roughness + 0.332 / roughness) * exp(-fall), 1.0);
}

float underSheen() {
  return 1.0 - min(max(coating.sheenColor.r, max(coating.sheenColor.g, coating.sheenColor.b)) * sheenAlbedo(), 1.0);
}

// In place of brdf's: the same lobes as KHR_materials_specular weighs them, under the sheen of KHR_materials_sheen.
vec3 reflected(vec3 toLight) {
  vec3 halfway = normalize(toLight + toEye);
  float nl = clamp(dot(surface.normal, toLight), 0.0, 1.0);
  float nv = abs(dot(surface.normal, toEye));
  float nh = clamp(dot(surface.normal, halfway), 0.0, 1.0);
  float alpha2 = pow(max(surface.roughness, 0.05), 4.0);
  float spread = nh * nh * (alpha2 - 1.0) + 1.0;
  float masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  float lobe = alpha2 / (PI * spread * spread * masking);
  float grazing = pow(1.0 - clamp(dot(toEye, halfway), 0.0, 1.0), 5.0);
  vec3 fresnel = coating.specular * mix(clamp(coating.headOn, 0.0, 1.0), vec3(1.0), grazing);
  vec3 dielectric = (1.0 - max(fresnel.r, max(fresnel.g, fresnel.b))) * surface.color.rgb / PI + fresnel * lobe;
  vec3 metal = lobe * mix(surface.color.rgb, vec3(1.0), grazing);

  float power = pow(max(coating.sheenRoughness, 0.1), -2.0);
  float fibres = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  vec3 sheen = coating.sheenColor * fibres / max(4.0 * (nl + nv - nl * nv), 1e-4);
  return nl * (sheen + underSheen() * mix(dielectric, metal, surface.metallic));
}

// Ambient light has lit the base colour alone.
void applyAmbientSheen() {
  vec3 change = coating.sheenColor * sheenAlbedo() + (underSheen() - 1.0) * surface.color.rgb;
  color += vec4(lights.ambient * surface.occlusion * change, 0.0);
}
