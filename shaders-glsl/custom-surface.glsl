void runSurface() {
  my_Surface own = my_surface(
    my_Fragment(v_position, toEye, v_uvs.xy, v_uvs.zw, fragCoord.xy),
    my_Surface(surface.color, surface.normal, surface.emissive, surface.metallic, surface.roughness, surface.occlusion)
  );
  vec3 factors = clamp(vec3(own.metallic, own.roughness, own.occlusion), 0.0, 1.0);
  surface = Surface(own.color, normalize(own.normal), own.emissive, factors.x, factors.y, factors.z);
}
