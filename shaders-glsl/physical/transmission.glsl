// KHR_materials_transmission. What is seen through the surface is added by physical/refraction.
float transmission;
// The fraction of the light from behind that a smooth body lets through.
vec3 transmittedColor;

void applyTransmissionFactors() {
  transmission = material_transmission();
}

void applyTransmissionMap(vec4 texel) {
  transmission *= texel.r;
}

void prepareTransmission() {
  transmittedColor = surfaceColor.rgb * attenuation();
  layeredAlbedo *= 1.0 - transmission * (1.0 - surfaceMetallic);
}

// Facets bend light less as the index nears that of air, so they blur it less too.
float transmittedBlur() {
  return clamp(2.0 / max(inverseIor(), 1e-6) - 2.0, 0.0, 1.0);
}

void lightTransmission() {
  float alpha = max(alphaOf(surfaceRoughness) * transmittedBlur(), alphaOf(0.0));
  float lobe = specularLobe(surfaceNormal, alpha, reflect(lightDirection, surfaceNormal));
  bodyLight = mix(bodyLight, transmittedColor * lobe, transmission);
}

// Glass passes exactly what it doesn't reflect of the environment, or its rim would be too dark or too bright.
void gatherTransmission() {
  eyeFresnel = dielectricFresnel + dielectricScatter;
  bodyLight *= 1.0 - transmission;
}

// A shadow map holds one depth, so glass leaves holes in it for as much light as it lets through. The pattern repeats
// every 3×3 texels, which the shadow's filter averages exactly.
void perforateShadow() {
  vec2 cell = floor(fragCoord.xy) - 3.0 * floor(fragCoord.xy / 3.0);
  float threshold = (3.0 * fract((cell.x + cell.y + 0.5) / 3.0) - 0.5 + cell.x / 3.0 + 1.0 / 6.0) / 3.0;
  float passed = transmission * (1.0 - surfaceMetallic) * (1.0 - largest(dielectricF0));
  if (passed * dot(surfaceColor.rgb * attenuation(), vec3(0.2126, 0.7152, 0.0722)) > threshold) { discard; }
}
