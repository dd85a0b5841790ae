fn applyMetalMap() {
  let texel = textureSample(metalMap, metalMapSampler, mapUv(maps.metalMap));
  surface.metallic *= texel.b;
  surface.roughness *= texel.g;
}
