void shadeLine() {
  vec2 span = v_ends.zw - v_ends.xy;
  vec2 offset = fragCoord.xy - v_ends.xy;
  float away = length(offset - span * clamp(dot(offset, span) / max(dot(span, span), 1e-9), 0.0, 1.0));
  vec3 cover = clamp(v_radius + 0.5 - vec3(length(offset), length(offset - span), away), 0.0, 1.0);
  // Joined lines overlap at their round ends. Leaving out what the neighbour covers keeps a translucent curve even.
  float done = max(cover.x * v_joins.x, cover.y * v_joins.y);
  color = v_color * clamp((cover.z - done) / max(1.0 - done * v_color.a, 0.0001), 0.0, 1.0);
  displayColor = color.rgb;
  color.rgb *= view.displayScale;
}
