vec4 my_sceneColor(vec2 uv) {
  return vec4(0.0, 0.0, 0.0, 1.0);
}
