fn runDisplace() {
  let toWorld = transpose(mat4x4f(model[0], model[1], model[2], vec4f(0.0, 0.0, 0.0, 1.0)));
  let given = my_Vertex(vertex.position, vertex.normal, vertex.uvs.xy, vertex.uvs.zw, vertex.color, toWorld);
  let moved = my_displace(given);
  vertex = Vertex(moved.position, moved.normal, vertex.tangent, vec4f(moved.uv, moved.secondUv), moved.color);
}
