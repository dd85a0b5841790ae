fn tintInstance() {
  vertex.color *= i_color;
  vertex.uvs = vec4f(i_uvRect.xy + vertex.uvs.xy * i_uvRect.zw, vertex.uvs.zw);
}
