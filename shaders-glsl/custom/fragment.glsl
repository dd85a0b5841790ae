// As in materials/maps, the UV stays within its island. The size of the user's textures is unknown here.
vec2 uvInIsland() {
  vec2 inside = max(abs(v_uvBounds.zw) - 1e-5, 0.0);
  return CLAMPS_UVS ? clamp(v_uvs.xy, v_uvBounds.xy - inside, v_uvBounds.xy + inside) : v_uvs.xy;
}
