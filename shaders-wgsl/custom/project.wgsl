// A user's clip space spans the whole view, and its depth runs from 0 at the near plane. A depth that is left alone is
// not converted, and so keeps the precision of a reversed one.
fn runProject() {
  let inView = view.worldToView * vec4f(vertexPosition, 1.0);
  let given = view.projection * inView;
  let own = my_project(my_Point(given, vertexPosition + view.origin, inView.xyz, vertexNormal));
  if (culled) { return; }
  let centre = (view.wholeSize - 2.0 * view.corner - view.size) * vec2f(1.0, -1.0);
  let depth = vec2f(select(own.w - own.z, own.z, view.farDepth > 0.0), own.w);
  clip = vec4f((own.xy * view.wholeSize + centre * own.w) / view.size, select(depth, clip.zw, all(own.zw == given.zw)));
}
