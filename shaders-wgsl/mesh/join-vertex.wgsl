// Neighbouring lines must agree on a point to the last bit, so each of them works out all four points in this one way.
fn projectPoint(point: vec3f) -> vec4f {
  return view.worldToClip * vec4f(vec4f(point, 1.0) * model, 1.0);
}

fn toPixel(point: vec4f) -> vec2f {
  return (point.xy / point.w * vec2f(0.5, -0.5) + 0.5) * view.size;
}

// The pixels of one end and of its neighbour. They are the same where there is no join, as behind the near plane.
fn placeJoin(end: vec4f, other: vec4f, neighbour: vec4f) -> vec4f {
  if (pastNearPlane(end) < 0.0) { return toPixel(clipToNearPlane(end, other)).xyxy; }
  return vec4f(toPixel(end), toPixel(clipToNearPlane(neighbour, end)));
}

// Lengthens a widened line over its joins, which the fragment stage then trims. The margin covers every sample of a
// pixel whose centre belongs to the line.
fn extendJoins() {
  let isStart = corner.y < 0.0;
  let start = projectPoint(select(otherEnd, a_position, isStart));
  let end = projectPoint(select(a_position, otherEnd, isStart));
  v_start = placeJoin(start, end, projectPoint(entryPosition(2u)));
  v_end = placeJoin(end, start, projectPoint(entryPosition(3u)));
  v_radius = 0.5 * material_lineWidth() * view.pixelRatio;

  var extension = 0.0;
  if (isStart && distance(v_start.xy, v_start.zw) > MIN_JOIN) { extension = -JOIN_MARGIN; }
  if (isTip && distance(v_end.xy, v_end.zw) > MIN_JOIN) { extension = v_radius + JOIN_MARGIN; }
  let span = v_end.xy - v_start.xy;
  let shift = span / max(length(span), 1e-9) * extension * vec2f(2.0, -2.0) / view.size;
  if (!culled) { clip += vec4f(shift * clip.w, 0.0, 0.0); }
}
