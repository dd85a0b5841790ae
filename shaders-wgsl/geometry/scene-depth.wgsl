// How far in front of the camera the solid surface at a pixel lies. The pixel is measured as `fragCoord` is.
fn solidDepthAt(pixel: vec2f) -> f32 {
  return unpackDepth(textureLoad(solidDepths, vec2i(clamp(pixel, vec2f(0.0), view.size - 1.0)), 0));
}
