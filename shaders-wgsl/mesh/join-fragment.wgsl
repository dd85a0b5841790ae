// From the point `offset` to the line from the origin to `span`.
fn distanceToLine(offset: vec2f, span: vec2f) -> f32 {
  return length(offset - span * saturate(dot(offset, span) / max(dot(span, span), 1e-18)));
}

// Both lines leave the join, and `offset` is from there to the pixel.
fn belongsToLater(offset: vec2f, earlier: vec2f, later: vec2f) -> bool {
  if (dot(offset, later) <= 0.0) { return false; }
  return dot(offset, earlier) <= 0.0 || distanceToLine(offset, later) < distanceToLine(offset, earlier) - 0.002;
}

// Gives each pixel around a join to just one of its two lines: the nearer, or on a tie the earlier. The earlier also
// draws the round outside of the bend. Pixels are moved a little, so that none lies exactly on a border.
fn trimJoins() {
  let pixel = fragCoord.xy + vec2f(0.0131, 0.0073);
  let back = v_start.zw - v_start.xy;
  if (length(back) > MIN_JOIN && !belongsToLater(pixel - v_start.xy, back, v_end.xy - v_start.xy)) { discard; }

  let onward = v_end.zw - v_end.xy;
  let own = v_start.xy - v_end.xy;
  let offset = pixel - v_end.xy;
  let isPastBend = dot(offset, own) < 0.0 && length(offset) > v_radius + 0.5;
  if (length(onward) > MIN_JOIN && (isPastBend || belongsToLater(offset, own, onward))) { discard; }
}
