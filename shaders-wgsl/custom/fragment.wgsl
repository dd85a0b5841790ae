// As in materials/maps, the UV stays within its island. The size of the user's textures is unknown here.
fn uvInIsland() -> vec2f {
  let inside = max(abs(v_uvBounds.zw) - 1e-5, vec2f(0.0));
  return select(v_uvs.xy, clamp(v_uvs.xy, v_uvBounds.xy - inside, v_uvBounds.xy + inside), CLAMPS_UVS);
}

fn givenFragment() -> my_Fragment {
  return my_Fragment(v_world, toEye, uvInIsland(), v_uvs.zw, view.corner + fragCoord.xy);
}

fn givenSurface() -> my_Surface {
  return my_Surface(surfaceColor, surfaceNormal, surfaceEmissive, surfaceMetallic, surfaceRoughness, surfaceOcclusion);
}
