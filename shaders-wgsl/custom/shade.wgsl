// Takes the place of lighting/reflect-light. The loop over lights passes a black one where the scene has no sun.
fn shadeLight(toLight: vec3f, light: vec3f, shadow: f32) -> vec3f {
  if (all(light == vec3f(0.0))) { return light; }
  let given = my_Light(toLight, light, lightVisibility(shadow, toLight), evaluateBrdf(toLight));
  return my_shade(givenFragment(), givenSurface(), given);
}
