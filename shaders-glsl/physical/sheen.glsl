// KHR_materials_sheen.
vec3 sheenColor;
float sheenRoughness;
// The fraction of uniform light that the sheen reflects.
vec3 sheenAlbedo;

void applySheenFactors() {
  sheenColor = material_sheenColor();
  sheenRoughness = material_sheenRoughness();
}

void applySheenColorMap(vec4 texel) {
  sheenColor *= texel.rgb;
}

void applySheenRoughnessMap(vec4 texel) {
  sheenRoughness *= texel.a;
}

vec3 underSheen(vec3 base, vec3 sheen) {
  return sheen + base * (1.0 - min(largest(sheenAlbedo), 1.0));
}

// The albedo is a fit to the integral of the BRDF, good to 0.03.
void prepareSheen() {
  float nv = max(facing(surfaceNormal), 1e-4);
  sheenRoughness = max(sheenRoughness, 0.1);
  float fall = pow(nv, 0.947) * (1.186 / sheenRoughness - 0.059) + 0.266 * nv * nv / sheenRoughness;
  sheenAlbedo = sheenColor * min((0.126 + 0.101 * sheenRoughness + 0.332 / sheenRoughness) * exp(-fall), 1.0);
  layeredAlbedo = underSheen(layeredAlbedo, sheenAlbedo);
  baseVisibility *= 1.0 - min(largest(sheenAlbedo), 1.0);
}

void lightSheen() {
  float nl = clamp(dot(surfaceNormal, lightDirection), 0.0, 1.0);
  float nv = facing(surfaceNormal);
  float nh = clamp(dot(surfaceNormal, normalize(lightDirection + toEye)), 0.0, 1.0);
  float power = pow(sheenRoughness, -2.0);
  float distribution = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  reflected = underSheen(reflected, sheenColor * nl * distribution / max(4.0 * (nl + nv - nl * nv), 1e-4));
}

void gatherSheen() {
  reflected = underSheen(reflected, sheenAlbedo * scatteredLight);
}
