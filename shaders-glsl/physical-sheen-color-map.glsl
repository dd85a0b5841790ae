void applySheenColorMap() {
  coating.sheenColor *= texture(sheenColorMap, mapUv(maps.sheenColorMap)).rgb;
}
