// Depth has one sample a pixel. On the outline of a nearer thing that sample may hit it while others show this surface,
// which would then get a fringe. There the depth is taken from beside the outline.
float my_sceneDepth(vec2 uv) {
  vec2 pixel = uv * view.wholeSize - view.corner;
  float depth = solidDepthAt(pixel);
  if (depth >= my_surfaceDepth()) { return depth; }
  float beside = depth;
  for (int i = 0; i < 9; i++) {
    beside = max(beside, solidDepthAt(pixel + vec2(float(i % 3 - 1), float(i / 3 - 1))));
  }
  return beside >= my_surfaceDepth() ? beside : depth;
}
