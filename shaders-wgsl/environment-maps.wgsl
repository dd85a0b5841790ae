// The middle of a panorama looks along +X.
fn panoramaUv(direction: vec3f) -> vec2f {
  let around = atan2(direction.z, direction.x + 1e-12);
  return vec2f(0.5 + around * 0.15915494, atan2(length(direction.xz), direction.y) * 0.31830989);
}

// Alpha divides, so that 8 bits hold light up to 65025. In a float map it is 1.
fn unpackLight(texel: vec4f) -> vec3f {
  return texel.rgb / (texel.a * texel.a);
}

// The inverse of `roughnessOf` in environment-copy.ts.
fn levelOf(roughness: f32) -> f32 {
  return 5.0 * pow(clamp(roughness, 1e-6, 1.0), 2.0 / 3.0);
}
