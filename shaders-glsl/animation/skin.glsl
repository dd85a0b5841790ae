mat3x4 jointMatrix(float number) {
  // Exporters leave any number in a joint that has no weight.
  int column = clamp(int(number), 0, textureSize(jointMatrices, 0).x - 1);
  return mat3x4(
    texelFetch(jointMatrices, ivec2(column, 3 * poseSlot), 0),
    texelFetch(jointMatrices, ivec2(column, 3 * poseSlot + 1), 0),
    texelFetch(jointMatrices, ivec2(column, 3 * poseSlot + 2), 0)
  );
}

void applySkin() {
  vec4 shares = max(a_weights, vec4(0.0));
  float sum = dot(shares, vec4(1.0));
  shares = sum > 0.0 ? shares / max(sum, 1e-30) : vec4(1.0, 0.0, 0.0, 0.0);
  mat3x4 blended = jointMatrix(a_joints.x) * shares.x + jointMatrix(a_joints.y) * shares.y +
    jointMatrix(a_joints.z) * shares.z + jointMatrix(a_joints.w) * shares.w;

  vec3 x = blended[0].xyz;
  vec3 y = blended[1].xyz;
  vec3 z = blended[2].xyz;
  float handedness = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
  vertexPosition = vec4(vertexPosition, 1.0) * blended;
  if (WIDENED) {
    toOtherEnd = vec4(toOtherEnd, 0.0) * blended;
  }
  vertexNormal = handedness * vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y));
  vertexTangent = vec4(vertexTangent.xyz * mat3(x, y, z), handedness * vertexTangent.w);
}
