// A user's clip space spans the whole view, and its depth runs from 0 at the near plane. Only what the user changes is
// converted, so that a depth which is left alone keeps the precision of a reversed one.
fn runProject() {
  let inView = view.worldToView * vec4f(vertexPosition, 1.0);
  let given = view.projection * inView;
  let change = my_project(my_Point(given, vertexPosition + view.origin, inView.xyz, vertexNormal)) - given;
  let centre = (view.wholeSize - 2.0 * view.corner - view.size) * vec2f(1.0, -1.0);
  let across = (change.xy * view.wholeSize + centre * change.w) / view.size;
  if (!culled) { clip += vec4f(across, select(change.w - change.z, change.z, view.farDepth > 0.0), change.w); }
}
