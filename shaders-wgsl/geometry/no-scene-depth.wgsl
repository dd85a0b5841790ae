fn solidDepthAt(pixel: vec2f) -> f32 {
  return NO_DEPTH;
}
