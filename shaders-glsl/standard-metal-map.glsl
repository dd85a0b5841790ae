void applyMetalMap() {
  vec4 texel = texture(metalMap, mapUv(maps.metalMap));
  surface.metallic *= texel.b;
  surface.roughness *= texel.g;
}
