fn placeTile() {
  v_uv = (tiling.corner + v_uv * tiling.tile) / tiling.size;
}
