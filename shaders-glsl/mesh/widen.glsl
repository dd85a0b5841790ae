// Which corner of its quad the vertex is, as −1 or 1 across a line and along it.
vec2 corner;
// Whether it is a corner of the quad that rounds off a joined line.
bool isTip;

void pickCorner() {
  corner = vec2(float(vertexIndex & 1u) * 2.0, float(vertexIndex & 2u)) - 1.0;
  vertexIndex = uint(a_other.w);
  toOtherEnd = a_other.xyz - a_position;
}

// A joined line has a third pair of corners, which start where the second pair is.
void pickJoinedCorner() {
  isTip = vertexIndex % 6u > 3u;
  vertexIndex = vertexIndex % 6u - (isTip ? 2u : 0u);
  pickCorner();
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

// Moves the vertex to a corner of a quad that has a constant size on the screen.
void widen() {
  vec2 offset = corner * material_pointSize();
  if (!POINTS && !culled) {
    vec4 far = clip + view.worldToClip * vec4(vec4(toOtherEnd, 0.0) * model, 0.0);
    vec4 other = clipToNearPlane(far, clip);
    clip = clipToNearPlane(clip, far);
    vec2 along = (other.xy / other.w - clip.xy / clip.w) * view.size;
    offset = vec2(-along.y, along.x) / max(length(along), 1e-9) * corner.x * corner.y * material_lineWidth();
  }
  clip += vec4(offset * view.pixelRatio / view.size * clip.w, 0.0, 0.0);
}
