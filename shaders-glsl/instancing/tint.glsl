void tintInstance() {
  vertexColor *= i_color;
  vertexUvs = vec4(i_uvRect.xy + vertexUvs.xy * i_uvRect.zw, vertexUvs.zw);
  vertexUvBounds = vec4(i_uvRect.xy, 0.0, 0.0) + vertexUvBounds * i_uvRect.zwzw;
}
