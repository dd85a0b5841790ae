// What the surface shows of one light, whose `shadow` is as `lightVisibility` takes it.
vec3 shadeLight(vec3 toLight, vec3 light, float shadow) {
  return light * evaluateBrdf(toLight) * lightVisibility(shadow, toLight);
}
