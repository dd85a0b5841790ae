// A user's clip space spans the whole view, and its depth runs from 0 at the near plane. A depth that is left alone is
// not converted, and so keeps the precision of a reversed one.
void runProject() {
  vec4 inView = view.worldToView * vec4(vertexPosition, 1.0);
  vec4 given = view.projection * inView;
  vec4 own = my_project(given, vertexPosition + view.origin, inView.xyz, vertexNormal);
  if (culled) { return; }
  vec2 centre = (view.wholeSize - 2.0 * view.corner - view.size) * vec2(1.0, -1.0);
  vec2 depth = vec2(view.farDepth > 0.0 ? own.z : own.w - own.z, own.w);
  clip = vec4((own.xy * view.wholeSize + centre * own.w) / view.size, own.zw == given.zw ? clip.zw : depth);
}
