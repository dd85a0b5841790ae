// One of the section's planes, measured from the view's origin. Its product with a point is above 0 on the kept side.
// `min` changes no value, but keeps a compiler from adding the remainder first, which would round it away.
vec4 clipPlane(int index) {
  vec3 normal = section_planes(3 * index).xyz;
  vec3 rounded = min(section_planes(3 * index + 1).xyz - view.origin, vec3(3e38));
  return vec4(normal, -dot(normal, rounded + section_planes(3 * index + 2).xyz));
}
