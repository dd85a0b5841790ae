// The middle of a panorama looks along +X.
fn panoramaUv(direction: vec3f) -> vec2f {
  let around = atan2(direction.z, direction.x + 1e-12);
  return vec2f(0.5 + around * 0.15915494, atan2(length(direction.xz), direction.y) * 0.31830989);
}

// An 8-bit map holds light up to 65025 by storing a divisor in alpha. In a float map, alpha is 1.
fn unpackLight(texel: vec4f) -> vec3f {
  return texel.rgb / (texel.a * texel.a);
}

// The inverse of `roughnessOf` in environment-copy.ts.
fn levelOf(roughness: f32) -> f32 {
  return LAST_RADIANCE_LEVEL * pow(clamp(roughness, 1e-6, 1.0), 2.0 / 3.0);
}
