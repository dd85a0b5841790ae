fn runDisplace() {
  var toWorld = transpose(mat4x4f(model[0], model[1], model[2], vec4f(0.0, 0.0, 0.0, 1.0)));
  toWorld[3] += vec4f(view.origin, 0.0);
  let moved = my_displace(my_Vertex(vertexPosition, vertexNormal, vertexUvs.xy, vertexUvs.zw, vertexColor, toWorld));
  vertexPosition = moved.position;
  vertexNormal = moved.normal;
  vertexUvs = vec4f(moved.uv, moved.secondUv);
  vertexColor = moved.color;
}
