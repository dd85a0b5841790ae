// Red where a light falls, green in its shadow, and blue for what the material would reflect of it.
fn shade(fragment: Fragment, given: Surface, light: Light) -> vec3f {
  let facing = step(0.5, dot(given.normal, light.direction));
  return light.color * vec3f(0.25 * facing * light.shadow, 0.125 * (1.0 - light.shadow), light.reflected.b);
}
