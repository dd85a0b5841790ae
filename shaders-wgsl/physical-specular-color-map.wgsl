fn applySpecularColorMap() {
  coating.headOn *= textureSample(specularColorMap, specularColorMapSampler, mapUv(maps.specularColorMap)).rgb;
}
