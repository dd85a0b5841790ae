// The backdrop holds light that is premultiplied and scaled. Where it is opaque, its alpha has another use.
fn my_sceneColor(uv: vec2f) -> vec4f {
  let texel = sampleBackdrop(uv * view.wholeSize - view.corner, 0.0);
  let alpha = max(texel.a, backdrop.isOpaque);
  return vec4f(texel.rgb / (max(alpha, 0.0001) * view.lightScale), alpha);
}
