fn jointMatrix(number: f32) -> mat3x4f {
  // Exporters leave any number in a joint that has no weight.
  let column = clamp(i32(number), 0, i32(textureDimensions(jointMatrices).x) - 1);
  return mat3x4f(
    textureLoad(jointMatrices, vec2i(column, 3 * poseSlot), 0),
    textureLoad(jointMatrices, vec2i(column, 3 * poseSlot + 1), 0),
    textureLoad(jointMatrices, vec2i(column, 3 * poseSlot + 2), 0),
  );
}

fn applySkin() {
  var shares = max(a_weights, vec4f(0.0));
  let sum = dot(shares, vec4f(1.0));
  shares = select(vec4f(1.0, 0.0, 0.0, 0.0), shares / max(sum, 1e-30), sum > 0.0);
  let blended = jointMatrix(a_joints.x) * shares.x + jointMatrix(a_joints.y) * shares.y +
    jointMatrix(a_joints.z) * shares.z + jointMatrix(a_joints.w) * shares.w;

  let x = blended[0].xyz;
  let y = blended[1].xyz;
  let z = blended[2].xyz;
  let handedness = select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
  vertexPosition = vec4f(vertexPosition, 1.0) * blended;
  if (WIDENED) {
    toOtherEnd = vec4f(toOtherEnd, 0.0) * blended;
  }
  vertexNormal = handedness * vertexNormal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
  vertexTangent = vec4f(vertexTangent.xyz * mat3x3f(x, y, z), handedness * vertexTangent.w);
}
