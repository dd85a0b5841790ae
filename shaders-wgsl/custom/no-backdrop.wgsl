fn my_sceneColor(uv: vec2f) -> vec4f {
  return vec4f(0.0, 0.0, 0.0, 1.0);
}
