void applySpecularMap() {
  coating.specular *= texture(specularMap, mapUv(maps.specularMap)).a;
}
