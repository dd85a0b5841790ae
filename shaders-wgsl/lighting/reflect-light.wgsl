// What the surface shows of one light, whose `shadow` is as `lightVisibility` takes it.
fn shadeLight(toLight: vec3f, light: vec3f, shadow: f32) -> vec3f {
  return light * evaluateBrdf(toLight) * lightVisibility(shadow, toLight);
}
