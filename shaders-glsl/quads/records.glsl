uvec4 loadWords(highp usampler2D records, uint texel) {
  return texelFetch(records, ivec2(texel & (RECORD_ROW_TEXELS - 1u), texel >> RECORD_ROW_BITS), 0);
}

vec4 loadFloats(highp usampler2D records, uint texel) {
  return uintBitsToFloat(loadWords(records, texel));
}

// The result is premultiplied. It is linear light for quads in the world, and sRGB for those on the screen.
vec4 unpackColor(uint bytes) {
  vec4 straight = vec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
  vec3 rgb = straight.rgb;
  if (IN_WORLD) { rgb = decodeSrgb(rgb); }
  return vec4(rgb, 1.0) * straight.a;
}

// Which corner of its quad the vertex is, as 0 or 1 along each side.
vec2 quadCorner() {
  return a_corner.xy;
}

// Images are numbered from 1 through all sets, and 0 means that a quad has none.
uint imageSlot(uint image) {
  return (image - 1u) & (IMAGE_SET_SIZE - 1u);
}
