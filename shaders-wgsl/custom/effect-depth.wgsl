fn my_sceneDepth(uv: vec2f) -> f32 {
  return unpackDepth(depths_texel(clamp(uv * depths_size(), vec2f(0.0), depths_size() - 1.0)));
}
