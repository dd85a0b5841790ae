fn shadeLine() {
  let span = v_ends.zw - v_ends.xy;
  let offset = fragCoord.xy - v_ends.xy;
  let away = length(offset - span * saturate(dot(offset, span) / max(dot(span, span), 1e-9)));
  let cover = saturate(v_radius + 0.5 - vec3f(length(offset), length(offset - span), away));
  // Joined lines overlap at their round ends. Leaving out what the neighbour covers keeps a translucent curve even.
  let done = max(cover.x * v_joins.x, cover.y * v_joins.y);
  color = v_color * saturate((cover.z - done) / max(1.0 - done * v_color.a, 0.0001));
  displayColor = color.rgb;
  color = vec4f(displayColor * view.displayScale, color.a);
}
