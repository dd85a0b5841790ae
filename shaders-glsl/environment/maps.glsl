// The middle of a panorama looks along +X.
vec2 panoramaUv(vec3 direction) {
  float around = atan(direction.z, direction.x + 1e-12);
  return vec2(0.5 + around * 0.15915494, atan(length(direction.xz), direction.y) * 0.31830989);
}

// An 8-bit map holds light up to 65025 by storing a divisor in alpha. In a float map, alpha is 1.
vec3 unpackLight(vec4 texel) {
  return texel.rgb / (texel.a * texel.a);
}

// The inverse of `roughnessOf` in environment-copy.ts.
float levelOf(float roughness) {
  return LAST_RADIANCE_LEVEL * pow(clamp(roughness, 1e-6, 1.0), 2.0 / 3.0);
}
