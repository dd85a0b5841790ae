fn runSurface() {
  let own = my_surface(
    my_Fragment(v_world, toEye, v_uvs.xy, v_uvs.zw, view.corner + fragCoord.xy),
    my_Surface(surfaceColor, surfaceNormal, surfaceEmissive, surfaceMetallic, surfaceRoughness, surfaceOcclusion)
  );
  surfaceColor = own.color;
  surfaceNormal = normalize(own.normal);
  surfaceEmissive = own.emissive;
  surfaceMetallic = saturate(own.metallic);
  surfaceRoughness = saturate(own.roughness);
  surfaceOcclusion = saturate(own.occlusion);
}
