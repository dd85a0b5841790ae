void coverLine() {
  vec2 span = v_ends.zw - v_ends.xy;
  vec2 offset = fragCoord.xy - v_ends.xy;
  float away = length(offset - span * clamp(dot(offset, span) / max(dot(span, span), 1e-9), 0.0, 1.0));
  color = v_color * clamp(v_radius + 0.5 - away, 0.0, 1.0);
}
