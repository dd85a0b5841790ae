fn applyColorMap() {
  let texel = textureSample(colorMap, colorMapSampler, mapUv(maps.colorMap));
  // A map that blends was premultiplied before it was filtered.
  surface.color *= vec4f(texel.rgb / (select(1.0, max(texel.a, 0.0001), BLENDS)), texel.a);
}
