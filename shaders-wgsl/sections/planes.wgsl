// One of the section's planes, measured from the view's origin. Its product with a point is above 0 on the kept side.
// `min` changes no value, but keeps a compiler from adding the remainder first, which would round it away.
fn clipPlane(index: i32) -> vec4f {
  let normal = section_planes(3 * index).xyz;
  let rounded = min(section_planes(3 * index + 1).xyz - view.origin, vec3f(3e38));
  return vec4f(normal, -dot(normal, rounded + section_planes(3 * index + 2).xyz));
}
