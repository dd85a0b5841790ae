void applyEmissiveMap() {
  vec4 texel = texture(emissiveMap, mapUv(maps.emissiveMap));
  surface.emissive *= texel.rgb;
}
