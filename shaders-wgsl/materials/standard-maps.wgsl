fn applyMetalMap(texel: vec4f) {
  surfaceMetallic *= texel.b;
  surfaceRoughness *= texel.g;
}

fn applyOcclusionMap(texel: vec4f) {
  surfaceOcclusion = mix(1.0, texel.r, material_occlusionStrength());
}

fn applyEmissiveMap(texel: vec4f) {
  surfaceEmissive *= texel.rgb;
}

fn applyNormalMap(texel: vec4f) {
  surfaceNormal = mappedNormal(surfaceNormal, texel, material_normalScale());
}
