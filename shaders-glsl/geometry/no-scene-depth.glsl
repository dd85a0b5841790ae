float solidDepthAt(vec2 pixel) {
  return NO_DEPTH;
}
