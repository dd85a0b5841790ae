void applySpecularColorMap() {
  coating.headOn *= texture(specularColorMap, mapUv(maps.specularColorMap)).rgb;
}
