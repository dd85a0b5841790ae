void applyPhysicalEnvironment() {
  vec3 sheen = coating.sheenColor * sheenAlbedo() * surface.occlusion * lightFrom(surface.normal, 1.0);
  color += vec4(sheen + underSheen() * reflectedEnvironment(clamp(coating.headOn, 0.0, 1.0), coating.specular), 0.0);
}
