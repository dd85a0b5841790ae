vec3 morphOffset(int texel) {
  ivec2 size = textureSize(morphOffsets, 0).xy;
  int row = texel / size.x;
  return texelFetch(morphOffsets, ivec3(texel % size.x, row % size.y, row / size.y), 0).xyz;
}

void applyMorph() {
  int stride = int(morph_stride());
  int count = int(morph_targetCount());
  for (int i = 0; i < count; i++) {
    float weight = morph_weights(poseSlot * count + i);
    if (weight == 0.0) {
      continue;
    }
    int texel = (i * int(morph_vertexCount()) + int(vertexIndex)) * stride;
    vertexPosition += weight * morphOffset(texel);
    if (stride > 1) {
      vertexNormal += weight * morphOffset(texel + 1);
    }
    if (stride > 2) {
      vertexTangent += vec4(weight * morphOffset(texel + 2), 0.0);
    }
  }
}
