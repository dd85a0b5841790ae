// Takes the place of lighting/reflect-light. The loop over lights passes a black one where the scene has no sun.
vec3 shadeLight(vec3 toLight, vec3 light, float shadow) {
  if (light == vec3(0.0)) { return light; }
  return my_shade(
    v_world, toEye, uvInIsland(), v_uvs.zw, view.corner + fragCoord.xy,
    surfaceColor, surfaceNormal, surfaceEmissive, surfaceMetallic, surfaceRoughness, surfaceOcclusion,
    toLight, light, lightVisibility(shadow, toLight), evaluateBrdf(toLight)
  );
}
