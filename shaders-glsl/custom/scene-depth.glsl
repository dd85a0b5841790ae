float my_sceneDepth(vec2 uv) {
  return solidDepthAt(uv * view.wholeSize - view.corner);
}
