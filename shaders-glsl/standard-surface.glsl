void applyStandardFactors() {
  surface.metallic = material.metallic;
  surface.roughness = material.roughness;
  surface.emissive = material.emissive * material.emissiveIntensity;
}
