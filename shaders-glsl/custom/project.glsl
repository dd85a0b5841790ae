// A user's clip space spans the whole view, and its depth runs from 0 at the near plane. Only what the user changes is
// converted, so that a depth which is left alone keeps the precision of a reversed one.
void runProject() {
  vec4 inView = view.worldToView * vec4(vertexPosition, 1.0);
  vec4 given = view.projection * inView;
  vec4 change = my_project(given, vertexPosition + view.origin, inView.xyz, vertexNormal) - given;
  vec2 centre = (view.wholeSize - 2.0 * view.corner - view.size) * vec2(1.0, -1.0);
  vec2 across = (change.xy * view.wholeSize + centre * change.w) / view.size;
  if (!culled) { clip += vec4(across, view.farDepth > 0.0 ? change.z : change.w - change.z, change.w); }
}
