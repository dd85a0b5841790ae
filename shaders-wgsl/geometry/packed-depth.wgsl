// A depth is kept as the four bytes of its float, the most significant first, since every device can draw to those.
fn packDepth(depth: f32) -> vec4f {
  return unpack4x8unorm(bitcast<u32>(depth)).wzyx;
}

fn unpackDepth(bytes: vec4f) -> f32 {
  return bitcast<f32>(pack4x8unorm(bytes.wzyx));
}
