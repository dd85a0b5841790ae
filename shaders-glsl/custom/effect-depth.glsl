float my_sceneDepth(vec2 uv) {
  return unpackDepth(depths_texel(clamp(uv * depths_size(), vec2(0.0), depths_size() - 1.0)));
}
