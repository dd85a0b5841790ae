// Which corner of its quad the vertex is, as −1 or 1 across a line and along it.
var<private> corner: vec2f;
// Whether it is a corner of the quad that rounds off a joined line.
var<private> isTip: bool;

fn pickCorner() {
  corner = vec2f(f32(vertexIndex & 1u) * 2.0, f32(vertexIndex & 2u)) - 1.0;
  vertexIndex = u32(a_other.w);
  toOtherEnd = a_other.xyz - a_position;
}

// A joined line has a third pair of corners, which start where the second pair is.
fn pickJoinedCorner() {
  isTip = vertexIndex % 6u > 3u;
  vertexIndex = vertexIndex % 6u - select(0u, 2u, isTip);
  pickCorner();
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

// Moves the vertex to a corner of a quad that has a constant size on the screen.
fn widen() {
  var offset = corner * material_pointSize();
  if (!POINTS && !culled) {
    let far = clip + view.worldToClip * vec4f(vec4f(toOtherEnd, 0.0) * model, 0.0);
    let other = clipToNearPlane(far, clip);
    clip = clipToNearPlane(clip, far);
    let along = (other.xy / other.w - clip.xy / clip.w) * view.size;
    offset = vec2f(-along.y, along.x) / max(length(along), 1e-9) * corner.x * corner.y * material_lineWidth();
  }
  clip += vec4f(offset * view.pixelRatio / view.size * clip.w, 0.0, 0.0);
}
