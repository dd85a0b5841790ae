void beginLine() {
  toOtherEnd = otherEnd - a_position;
}

// It is negative on the eye's side of the plane.
float pastNearPlane(vec4 point) {
  return view.farDepth > 0.0 ? point.z : point.w - point.z;
}

vec4 clipToNearPlane(vec4 end, vec4 other) {
  float own = pastNearPlane(end);
  float others = pastNearPlane(other);
  return own < 0.0 && others > 0.0 ? mix(end, other, own / (own - others)) : end;
}

// The line's other end in clip space, until the line is widened.
vec4 projectOtherEnd() {
  return clip + view.worldToClip * vec4(vec4(toOtherEnd, 0.0) * model, 0.0);
}

// Moves the vertex on the screen by half of so many CSS pixels.
void spread(vec2 span) {
  clip += vec4(span * view.pixelRatio / view.size * clip.w, 0.0, 0.0);
}

void widenPoint() {
  spread(corner * material_pointSize());
}

void widenLine() {
  if (culled) { return; }
  vec4 far = projectOtherEnd();
  vec4 other = clipToNearPlane(far, clip);
  clip = clipToNearPlane(clip, far);
  vec2 along = (other.xy / other.w - clip.xy / clip.w) * view.size;
  spread(vec2(-along.y, along.x) / max(length(along), 1e-9) * corner.x * corner.y * material_lineWidth());
}
