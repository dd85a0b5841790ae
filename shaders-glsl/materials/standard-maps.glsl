void applyMetalMap(vec4 texel) {
  surfaceMetallic *= texel.b;
  surfaceRoughness *= texel.g;
}

void applyOcclusionMap(vec4 texel) {
  surfaceOcclusion = mix(1.0, texel.r, material_occlusionStrength());
}

void applyEmissiveMap(vec4 texel) {
  surfaceEmissive *= texel.rgb;
}

void applyNormalMap(vec4 texel) {
  surfaceNormal = mappedNormal(surfaceNormal, texel, material_normalScale());
}
