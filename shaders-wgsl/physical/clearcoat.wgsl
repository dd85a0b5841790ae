// KHR_materials_clearcoat.
var<private> coatWeight: f32;
var<private> coatRoughness: f32;
// It starts as the mesh's own normal, which the base's normal map leaves alone.
var<private> coatNormal: vec3f;

fn applyClearcoatFactors() {
  coatWeight = material_clearcoat();
  coatRoughness = material_clearcoatRoughness();
  coatNormal = surfaceNormal;
}

fn applyClearcoatMap(texel: vec4f) {
  coatWeight *= texel.r;
}

fn applyClearcoatRoughnessMap(texel: vec4f) {
  coatRoughness *= texel.g;
}

fn applyClearcoatNormalMap(texel: vec4f) {
  coatNormal = mappedNormal(coatNormal, texel, material_clearcoatNormalScale());
}

// From here on, the weight is the fraction of light that the coat reflects. It lies over the emission too.
fn prepareClearcoat() {
  coatWeight *= mix(DIELECTRIC_F0, 1.0, fresnelWeight(facing(coatNormal)));
  surfaceEmissive *= 1.0 - coatWeight;
  baseVisibility *= 1.0 - coatWeight;
  layeredAlbedo = mix(layeredAlbedo, vec3f(1.0), coatWeight);
}

fn lightClearcoat() {
  reflected = mix(reflected, vec3f(specularLobe(coatNormal, alphaOf(coatRoughness), lightDirection)), coatWeight);
}

fn gatherClearcoat() {
  reflected = mix(reflected, specularLightAt(coatNormal, coatRoughness), coatWeight);
}
