// A face is cut by whole pixels, so some of its samples reach past the cut, where they would show through the cap. They
// therefore all take the depth of the point that was tested.
fn flattenDepth() {
  let projected = view.worldToClip * vec4f(v_covered, 1.0);
  fragDepth = saturate(projected.z / projected.w);
}
