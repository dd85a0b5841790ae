fn applySheenRoughnessMap() {
  coating.sheenRoughness *= textureSample(sheenRoughnessMap, sheenRoughnessMapSampler, mapUv(maps.sheenRoughnessMap)).a;
}
