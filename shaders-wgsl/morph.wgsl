fn morphOffset(texel: i32) -> vec3f {
  let size = vec2i(textureDimensions(morphOffsets));
  let row = texel / size.x;
  return textureLoad(morphOffsets, vec2i(texel % size.x, row % size.y), row / size.y, 0).xyz;
}

fn applyMorph() {
  let stride = i32(morph.stride);
  for (var i = 0; i < i32(morph.targetCount); i++) {
    let weight = morph.weights[i / 4][i % 4];
    if (weight == 0.0) {
      continue;
    }
    let texel = (i * i32(morph.vertexCount) + i32(vertexIndex)) * stride;
    vertex.position += weight * morphOffset(texel);
    if (stride > 1) {
      vertex.normal += weight * morphOffset(texel + 1);
    }
    if (stride > 2) {
      vertex.tangent += vec4f(weight * morphOffset(texel + 2), 0.0);
    }
  }
}
