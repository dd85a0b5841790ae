// Neighbouring lines must agree on a point to the last bit, so each of them works out all four points in this one way.
vec4 projectPoint(vec3 point) {
  return view.worldToClip * vec4(vec4(point, 1.0) * model, 1.0);
}

vec2 toPixel(vec4 point) {
  return (point.xy / point.w * vec2(0.5, -0.5) + 0.5) * view.size;
}

// The pixels of one end and of its neighbour. They are the same where there is no join, as behind the near plane.
vec4 placeJoin(vec4 end, vec4 other, vec4 neighbour) {
  if (pastNearPlane(end) < 0.0) { return toPixel(clipToNearPlane(end, other)).xyxy; }
  return vec4(toPixel(end), toPixel(clipToNearPlane(neighbour, end)));
}

// Lengthens a widened line over its joins, which the fragment stage then trims. The margin covers every sample of a
// pixel whose centre belongs to the line.
void extendJoins() {
  bool isStart = corner.y < 0.0;
  vec4 start = projectPoint(isStart ? a_position : otherEnd);
  vec4 end = projectPoint(isStart ? otherEnd : a_position);
  v_start = placeJoin(start, end, projectPoint(entryPosition(2u)));
  v_end = placeJoin(end, start, projectPoint(entryPosition(3u)));
  v_radius = 0.5 * material_lineWidth() * view.pixelRatio;

  float extension = 0.0;
  if (isStart && distance(v_start.xy, v_start.zw) > MIN_JOIN) { extension = -JOIN_MARGIN; }
  if (isTip && distance(v_end.xy, v_end.zw) > MIN_JOIN) { extension = v_radius + JOIN_MARGIN; }
  vec2 span = v_end.xy - v_start.xy;
  vec2 shift = span / max(length(span), 1e-9) * extension * vec2(2.0, -2.0) / view.size;
  if (!culled) { clip += vec4(shift * clip.w, 0.0, 0.0); }
}
