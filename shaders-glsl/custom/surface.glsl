// In GLSL, a user's function takes and returns each struct field by field. src/custom/contract.ts gives the reason.
void runSurface() {
  vec4 baseColor;
  vec3 normal, emissive;
  float metallic, roughness, occlusion;
  my_surface(
    v_world, toEye, uvInIsland(), v_uvs.zw, view.corner + fragCoord.xy,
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
