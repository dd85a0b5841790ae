fn applySheenColorMap() {
  coating.sheenColor *= textureSample(sheenColorMap, sheenColorMapSampler, mapUv(maps.sheenColorMap)).rgb;
}
