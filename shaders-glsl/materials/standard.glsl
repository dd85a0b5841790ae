void applyStandardFactors() {
  surfaceMetallic = material_metallic();
  surfaceRoughness = material_roughness();
  surfaceEmissive = material_emissive() * material_emissiveIntensity();
}
