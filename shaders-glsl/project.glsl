vec3 unitOrZero(vec3 direction) {
  return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

void projectVertex() {
  vec3 x = model[0].xyz;
  vec3 y = model[1].xyz;
  vec3 z = model[2].xyz;
  float handedness = MIRRORED ? -1.0 : 1.0;
  vertex.position = vec4(vertex.position, 1.0) * model;
  // The cofactors carry normals as the inverse transpose does, and exist even where a scale is 0.
  vertex.normal = handedness * unitOrZero(vertex.normal * mat3(cross(y, z), cross(z, x), cross(x, y)));
  vertex.tangent = vec4(unitOrZero(vertex.tangent.xyz * mat3(x, y, z)), handedness * vertex.tangent.w);
  clip = dropped ? vec4(0.0, 0.0, -1.0, 1.0) : view.worldToClip * vec4(vertex.position, 1.0);
}
