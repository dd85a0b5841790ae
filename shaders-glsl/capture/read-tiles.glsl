void measureFromPicture() {
  fragCoord += vec4(tiling.corner, 0.0, 0.0);
}

// The layers are the tiles of a picture of this size, row by row.
vec4 tiledTexel(highp sampler2DArray tiles, vec2 size, vec2 pixel) {
  ivec2 side = textureSize(tiles, 0).xy;
  ivec2 at = ivec2(clamp(pixel, vec2(0.0), size - 1.0));
  ivec2 tile = at / side;
  int columns = (int(size.x) + side.x - 1) / side.x;
  return texelFetch(tiles, ivec3(at - tile * side, tile.y * columns + tile.x), 0);
}

// A sampler would stop at the edge of a tile, so the four texels are mixed here.
vec4 tiledSample(highp sampler2DArray tiles, vec2 size, vec2 uv) {
  vec2 centre = uv * size - 0.5;
  vec2 low = floor(centre);
  vec2 share = centre - low;
  vec4 above = mix(tiledTexel(tiles, size, low), tiledTexel(tiles, size, low + vec2(1.0, 0.0)), share.x);
  vec4 below = mix(tiledTexel(tiles, size, low + vec2(0.0, 1.0)), tiledTexel(tiles, size, low + 1.0), share.x);
  return mix(above, below, share.y);
}
