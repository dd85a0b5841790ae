// How far in front of the camera the solid surface at a pixel lies. The pixel is measured as `fragCoord` is.
float solidDepthAt(vec2 pixel) {
  return unpackDepth(texelFetch(solidDepths, ivec2(clamp(pixel, vec2(0.0), view.size - 1.0)), 0));
}
