fn runSurface() {
  let own = my_surface(givenFragment(), givenSurface());
  surfaceColor = own.color;
  surfaceNormal = normalize(own.normal);
  surfaceEmissive = own.emissive;
  surfaceMetallic = saturate(own.metallic);
  surfaceRoughness = saturate(own.roughness);
  surfaceOcclusion = saturate(own.occlusion);
}
