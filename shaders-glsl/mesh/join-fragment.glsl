// From the point `offset` to the line from the origin to `span`.
float distanceToLine(vec2 offset, vec2 span) {
  return length(offset - span * clamp(dot(offset, span) / max(dot(span, span), 1e-18), 0.0, 1.0));
}

// Both lines leave the join, and `offset` is from there to the pixel.
bool belongsToLater(vec2 offset, vec2 earlier, vec2 later) {
  if (dot(offset, later) <= 0.0) { return false; }
  return dot(offset, earlier) <= 0.0 || distanceToLine(offset, later) < distanceToLine(offset, earlier) - 0.002;
}

// Gives each pixel around a join to just one of its two lines: the nearer, or on a tie the earlier. The earlier also
// draws the round outside of the bend. Pixels are moved a little, so that none lies exactly on a border.
void trimJoins() {
  vec2 pixel = fragCoord.xy + vec2(0.0131, 0.0073);
  vec2 back = v_start.zw - v_start.xy;
  if (length(back) > MIN_JOIN && !belongsToLater(pixel - v_start.xy, back, v_end.xy - v_start.xy)) { discard; }

  vec2 onward = v_end.zw - v_end.xy;
  vec2 own = v_start.xy - v_end.xy;
  vec2 offset = pixel - v_end.xy;
  bool isPastBend = dot(offset, own) < 0.0 && length(offset) > v_radius + 0.5;
  if (length(onward) > MIN_JOIN && (isPastBend || belongsToLater(offset, own, onward))) { discard; }
}
