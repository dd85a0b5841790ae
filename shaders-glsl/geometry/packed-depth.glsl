// A depth is kept as the four bytes of its float, the most significant first, since every device can draw to those.
vec4 packDepth(float depth) {
  return vec4((uvec4(floatBitsToUint(depth)) >> uvec4(24u, 16u, 8u, 0u)) & 255u) / 255.0;
}

float unpackDepth(vec4 bytes) {
  uvec4 parts = uvec4(255.0 * bytes + 0.5) << uvec4(24u, 16u, 8u, 0u);
  return uintBitsToFloat(parts.x | parts.y | parts.z | parts.w);
}
