void runDisplace() {
  mat4 toWorld = transpose(mat4(model[0], model[1], model[2], vec4(0.0, 0.0, 0.0, 1.0)));
  my_Vertex given = my_Vertex(vertex.position, vertex.normal, vertex.uvs.xy, vertex.uvs.zw, vertex.color, toWorld);
  my_Vertex moved = my_displace(given);
  vertex = Vertex(moved.position, moved.normal, vertex.tangent, vec4(moved.uv, moved.secondUv), moved.color);
}
