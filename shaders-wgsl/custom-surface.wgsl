fn runSurface() {
  let own = my_surface(
    my_Fragment(v_position, toEye, v_uvs.xy, v_uvs.zw, fragCoord.xy),
    my_Surface(surface.color, surface.normal, surface.emissive, surface.metallic, surface.roughness, surface.occlusion)
  );
  let factors = saturate(vec3f(own.metallic, own.roughness, own.occlusion));
  surface = Surface(own.color, normalize(own.normal), own.emissive, factors.x, factors.y, factors.z);
}
