void applyDirectLight() {
  vec3 total = surface.emissive + lights.ambient * surface.color.rgb * surface.occlusion;
  for (int i = 0; i < int(lights.directionalCount); i++) {
    total += lights.colors[i].rgb * reflected(normalize(lights.towards[i].xyz));
  }
  color = vec4(total, surface.color.a);
}
