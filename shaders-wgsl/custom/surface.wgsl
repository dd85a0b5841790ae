fn runSurface() {
  // As in materials/maps, the UV stays within its island. The size of the user's textures is unknown here.
  let inside = max(abs(v_uvBounds.zw) - 1e-5, vec2f(0.0));
  let uv = select(v_uvs.xy, clamp(v_uvs.xy, v_uvBounds.xy - inside, v_uvBounds.xy + inside), CLAMPS_UVS);
  let own = my_surface(
    my_Fragment(v_world, toEye, uv, v_uvs.zw, view.corner + fragCoord.xy),
    my_Surface(surfaceColor, surfaceNormal, surfaceEmissive, surfaceMetallic, surfaceRoughness, surfaceOcclusion)
  );
  surfaceColor = own.color;
  surfaceNormal = normalize(own.normal);
  surfaceEmissive = own.emissive;
  surfaceMetallic = saturate(own.metallic);
  surfaceRoughness = saturate(own.roughness);
  surfaceOcclusion = saturate(own.occlusion);
}
