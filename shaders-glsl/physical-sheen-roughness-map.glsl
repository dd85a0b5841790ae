void applySheenRoughnessMap() {
  coating.sheenRoughness *= texture(sheenRoughnessMap, mapUv(maps.sheenRoughnessMap)).a;
}
