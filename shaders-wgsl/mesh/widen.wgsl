fn beginLine() {
  toOtherEnd = otherEnd - a_position;
}

// It is negative on the eye's side of the plane.
fn pastNearPlane(point: vec4f) -> f32 {
  return select(point.w - point.z, point.z, view.farDepth > 0.0);
}

fn clipToNearPlane(end: vec4f, other: vec4f) -> vec4f {
  let own = pastNearPlane(end);
  let others = pastNearPlane(other);
  return select(end, mix(end, other, own / (own - others)), own < 0.0 && others > 0.0);
}

// The line's other end in clip space, until the line is widened.
fn projectOtherEnd() -> vec4f {
  return clip + view.worldToClip * vec4f(vec4f(toOtherEnd, 0.0) * model, 0.0);
}

// Moves the vertex on the screen by half of so many CSS pixels.
fn spread(span: vec2f) {
  clip += vec4f(span * view.pixelRatio / view.size * clip.w, 0.0, 0.0);
}

fn widenPoint() {
  spread(corner * material_pointSize());
}

fn widenLine() {
  if (culled) { return; }
  let far = projectOtherEnd();
  let other = clipToNearPlane(far, clip);
  clip = clipToNearPlane(clip, far);
  let along = (other.xy / other.w - clip.xy / clip.w) * view.size;
  spread(vec2f(-along.y, along.x) / max(length(along), 1e-9) * corner.x * corner.y * material_lineWidth());
}
