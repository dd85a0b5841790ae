fn applyPhysicalEnvironment() {
  let sheen = coating.sheenColor * sheenAlbedo() * surface.occlusion * lightFrom(surface.normal, 1.0);
  color += vec4f(sheen + underSheen() * reflectedEnvironment(saturate(coating.headOn), coating.specular), 0.0);
}
