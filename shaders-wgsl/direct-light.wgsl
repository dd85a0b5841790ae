fn applyDirectLight() {
  var total = surface.emissive + lights.ambient * surface.color.rgb * surface.occlusion;
  for (var i = 0; i < i32(lights.directionalCount); i++) {
    total += lights.colors[i].rgb * reflected(normalize(lights.towards[i].xyz));
  }
  color = vec4f(total, surface.color.a);
}
