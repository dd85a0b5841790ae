// In GLSL, a user's function takes and returns each struct field by field. src/custom/contract.ts gives the reason.
void runSurface() {
  // As in materials/maps, the UV stays within its island. The size of the user's textures is unknown here.
  vec2 inside = max(abs(v_uvBounds.zw) - 1e-5, 0.0);
  vec2 uv = CLAMPS_UVS ? clamp(v_uvs.xy, v_uvBounds.xy - inside, v_uvBounds.xy + inside) : v_uvs.xy;
  vec4 baseColor;
  vec3 normal, emissive;
  float metallic, roughness, occlusion;
  my_surface(
    v_world, toEye, uv, v_uvs.zw, view.corner + fragCoord.xy,
    surfaceColor, surfaceNormal, surfaceEmissive, surfaceMetallic, surfaceRoughness, surfaceOcclusion,
    baseColor, normal, emissive, metallic, roughness, occlusion
  );
  surfaceColor = baseColor;
  surfaceNormal = normalize(normal);
  surfaceEmissive = emissive;
  surfaceMetallic = clamp(metallic, 0.0, 1.0);
  surfaceRoughness = clamp(roughness, 0.0, 1.0);
  surfaceOcclusion = clamp(occlusion, 0.0, 1.0);
}
