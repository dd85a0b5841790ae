fn morphOffset(texel: i32) -> vec3f {
  let size = vec2i(textureDimensions(morphOffsets));
  let row = texel / size.x;
  return textureLoad(morphOffsets, vec2i(texel % size.x, row % size.y), row / size.y, 0).xyz;
}

fn applyMorph() {
  let stride = i32(morph_stride());
  let count = i32(morph_targetCount());
  for (var i = 0; i < count; i++) {
    let weight = morph_weights(poseSlot * count + i);
    if (weight == 0.0) {
      continue;
    }
    let texel = (i * i32(morph_vertexCount()) + i32(vertexIndex)) * stride;
    vertexPosition += weight * morphOffset(texel);
    if (stride > 1) {
      vertexNormal += weight * morphOffset(texel + 1);
    }
    if (stride > 2) {
      vertexTangent += vec4f(weight * morphOffset(texel + 2), 0.0);
    }
  }
}
