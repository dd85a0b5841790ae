fn applyEmissiveMap() {
  let texel = textureSample(emissiveMap, emissiveMapSampler, mapUv(maps.emissiveMap));
  surface.emissive *= texel.rgb;
}
