// Depth has one sample a pixel. On the outline of a nearer thing that sample may hit it while others show this surface,
// which would then get a fringe. There the depth is taken from beside the outline.
fn my_sceneDepth(uv: vec2f) -> f32 {
  let pixel = uv * view.wholeSize - view.corner;
  let depth = solidDepthAt(pixel);
  if (depth >= my_surfaceDepth()) { return depth; }
  var beside = depth;
  for (var i = 0; i < 9; i++) {
    beside = max(beside, solidDepthAt(pixel + vec2f(f32(i % 3 - 1), f32(i / 3 - 1))));
  }
  return select(depth, beside, beside >= my_surfaceDepth());
}
