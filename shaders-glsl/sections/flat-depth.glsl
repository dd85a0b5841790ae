// A face is cut by whole pixels, so some of its samples reach past the cut, where they would show through the cap. They
// therefore all take the depth of the point that was tested.
void flattenDepth() {
  vec4 projected = view.worldToClip * vec4(v_covered, 1.0);
  fragDepth = clamp(projected.z / projected.w, 0.0, 1.0);
}
