fn applySpecularMap() {
  coating.specular *= textureSample(specularMap, specularMapSampler, mapUv(maps.specularMap)).a;
}
