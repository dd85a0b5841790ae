fn pull(records: texture_2d<u32>, texel: u32) -> vec4u {
  return textureLoad(records, vec2u(texel & 1023u, texel >> 10u), 0);
}

fn pullFloats(records: texture_2d<u32>, texel: u32) -> vec4f {
  return bitcast<vec4f>(pull(records, texel));
}

// Premultiplied: in linear light for the world, and in sRGB for the screen.
fn unpackColor(bytes: u32) -> vec4f {
  let straight = vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
  var rgb = straight.rgb;
  if (IN_WORLD) { rgb = select(pow((rgb + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb < vec3f(0.04045)); }
  return vec4f(rgb, 1.0) * straight.a;
}

// 0 or 1 along each side of the quad.
fn quadCorner() -> vec2f {
  return vec2f(f32(vertexIndex & 1u), f32((vertexIndex >> 1u) & 1u));
}
