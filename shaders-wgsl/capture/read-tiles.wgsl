fn measureFromPicture() {
  fragCoord += vec4f(tiling.corner, 0.0, 0.0);
}

// The layers are the tiles of a picture of this size, row by row.
fn tiledTexel(tiles: texture_2d_array<f32>, size: vec2f, pixel: vec2f) -> vec4f {
  let side = vec2i(textureDimensions(tiles));
  let at = vec2i(clamp(pixel, vec2f(0.0), size - 1.0));
  let tile = at / side;
  let columns = (i32(size.x) + side.x - 1) / side.x;
  return textureLoad(tiles, at - tile * side, tile.y * columns + tile.x, 0);
}

// A sampler would stop at the edge of a tile, so the four texels are mixed here.
fn tiledSample(tiles: texture_2d_array<f32>, size: vec2f, uv: vec2f) -> vec4f {
  let centre = uv * size - 0.5;
  let low = floor(centre);
  let share = centre - low;
  let above = mix(tiledTexel(tiles, size, low), tiledTexel(tiles, size, low + vec2f(1.0, 0.0)), share.x);
  let below = mix(tiledTexel(tiles, size, low + vec2f(0.0, 1.0)), tiledTexel(tiles, size, low + 1.0), share.x);
  return mix(above, below, share.y);
}
