fn applyOcclusionMap() {
  let texel = textureSample(occlusionMap, occlusionMapSampler, mapUv(maps.occlusionMap));
  surface.occlusion = mix(1.0, texel.r, material.occlusionStrength);
}
