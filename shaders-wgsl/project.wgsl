fn unitOrZero(direction: vec3f) -> vec3f {
  return direction * inverseSqrt(max(dot(direction, direction), 1e-36));
}

fn projectVertex() {
  let x = model[0].xyz;
  let y = model[1].xyz;
  let z = model[2].xyz;
  let handedness = select(1.0, -1.0, MIRRORED);
  vertex.position = vec4f(vertex.position, 1.0) * model;
  // The cofactors carry normals as the inverse transpose does, and exist even where a scale is 0.
  vertex.normal = handedness * unitOrZero(vertex.normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
  vertex.tangent = vec4f(unitOrZero(vertex.tangent.xyz * mat3x3f(x, y, z)), handedness * vertex.tangent.w);
  clip = select(view.worldToClip * vec4f(vertex.position, 1.0), vec4f(0.0, 0.0, -1.0, 1.0), dropped);
}
