// Keeps the faces that the ray meets after it has entered the section, even those past where it leaves again.
fn keepFacesBeyondCut() {
  var least = 0.0;
  for (var i = 0; i < i32(section_count()); i++) {
    let plane = clipPlane(i);
    if (dot(plane, view.eye) < 0.0) { least = min(least, dot(plane, vec4f(v_covered, 1.0))); }
  }
  if (least < 0.0) { discard; }
}
