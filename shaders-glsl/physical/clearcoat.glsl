// KHR_materials_clearcoat.
float coatWeight;
float coatRoughness;
// It starts as the mesh's own normal, which the base's normal map leaves alone.
vec3 coatNormal;

void applyClearcoatFactors() {
  coatWeight = material_clearcoat();
  coatRoughness = material_clearcoatRoughness();
  coatNormal = surfaceNormal;
}

void applyClearcoatMap(vec4 texel) {
  coatWeight *= texel.r;
}

void applyClearcoatRoughnessMap(vec4 texel) {
  coatRoughness *= texel.g;
}

void applyClearcoatNormalMap(vec4 texel) {
  coatNormal = mappedNormal(coatNormal, texel, material_clearcoatNormalScale());
}

// From here on, the weight is the fraction of light that the coat reflects. It lies over the emission too.
void prepareClearcoat() {
  coatWeight *= mix(DIELECTRIC_F0, 1.0, fresnelWeight(facing(coatNormal)));
  surfaceEmissive *= 1.0 - coatWeight;
  baseVisibility *= 1.0 - coatWeight;
  layeredAlbedo = mix(layeredAlbedo, vec3(1.0), coatWeight);
}

void lightClearcoat() {
  reflected = mix(reflected, vec3(specularLobe(coatNormal, alphaOf(coatRoughness), lightDirection)), coatWeight);
}

void gatherClearcoat() {
  reflected = mix(reflected, specularLightAt(coatNormal, coatRoughness), coatWeight);
}
