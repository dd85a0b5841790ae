// Keeps the faces that the ray meets after it has entered the section, even those past where it leaves again.
void keepFacesBeyondCut() {
  float least = 0.0;
  for (int i = 0; i < int(section_count()); i++) {
    vec4 plane = clipPlane(i);
    if (dot(plane, view.eye) < 0.0) { least = min(least, dot(plane, vec4(v_covered, 1.0))); }
  }
  if (least < 0.0) { discard; }
}
