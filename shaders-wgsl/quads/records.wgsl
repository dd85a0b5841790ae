fn loadWords(records: texture_2d<u32>, texel: u32) -> vec4u {
  return textureLoad(records, vec2u(texel & (RECORD_ROW_TEXELS - 1u), texel >> RECORD_ROW_BITS), 0);
}

fn loadFloats(records: texture_2d<u32>, texel: u32) -> vec4f {
  return bitcast<vec4f>(loadWords(records, texel));
}

// The result is premultiplied. It is linear light for quads in the world, and sRGB for those on the screen.
fn unpackColor(bytes: u32) -> vec4f {
  let straight = vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
  var rgb = straight.rgb;
  if (IN_WORLD) { rgb = decodeSrgb(rgb); }
  return vec4f(rgb, 1.0) * straight.a;
}

// Which corner of its quad the vertex is, as 0 or 1 along each side.
fn quadCorner() -> vec2f {
  return a_corner.xy;
}

// Images are numbered from 1 through all sets, and 0 means that a quad has none.
fn imageSlot(image: u32) -> u32 {
  return (image - 1u) & (IMAGE_SET_SIZE - 1u);
}
