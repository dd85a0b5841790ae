uvec4 pull(highp usampler2D records, uint texel) {
  return texelFetch(records, ivec2(texel & 1023u, texel >> 10u), 0);
}

vec4 pullFloats(highp usampler2D records, uint texel) {
  return uintBitsToFloat(pull(records, texel));
}

// Premultiplied: in linear light for the world, and in sRGB for the screen.
vec4 unpackColor(uint bytes) {
  vec4 straight = vec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
  vec3 rgb = straight.rgb;
  if (IN_WORLD) { rgb = mix(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, lessThan(rgb, vec3(0.04045))); }
  return vec4(rgb, 1.0) * straight.a;
}

// 0 or 1 along each side of the quad.
vec2 quadCorner() {
  return vec2(vertexIndex & 1u, (vertexIndex >> 1u) & 1u);
}
