fn my_sceneDepth(uv: vec2f) -> f32 {
  return solidDepthAt(uv * view.wholeSize - view.corner);
}
