void applyColorMap() {
  vec4 texel = texture(colorMap, mapUv(maps.colorMap));
  // A map that blends was premultiplied before it was filtered.
  surface.color *= vec4(texel.rgb / (BLENDS ? max(texel.a, 0.0001) : 1.0), texel.a);
}
