// The backdrop holds light that is premultiplied and scaled. Where it is opaque, its alpha has another use.
vec4 my_sceneColor(vec2 uv) {
  vec4 texel = sampleBackdrop(uv * view.wholeSize - view.corner, 0.0);
  float alpha = max(texel.a, backdrop.isOpaque);
  return vec4(texel.rgb / (max(alpha, 0.0001) * view.lightScale), alpha);
}
