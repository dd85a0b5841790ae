void applyOcclusionMap() {
  vec4 texel = texture(occlusionMap, mapUv(maps.occlusionMap));
  surface.occlusion = mix(1.0, texel.r, material.occlusionStrength);
}
