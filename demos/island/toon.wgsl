// Light falls in two flat tones, and leaves a bright rim on its own side. Shadows get a hard edge.
fn shade(fragment: Fragment, given: Surface, light: Light) -> vec3f {
  let facing = dot(given.normal, light.direction);
  let tone = 0.65 * smoothstep(0.1, 0.13, facing) + 0.35 * smoothstep(0.55, 0.58, facing);
  let rim = 0.35 * (1.0 - smoothstep(0.26, 0.3, dot(given.normal, fragment.toEye)));
  return (given.color.rgb + rim) * light.color * tone * smoothstep(0.4, 0.6, light.shadow) / 3.14159;
}
