fn coverLine() {
  let span = v_ends.zw - v_ends.xy;
  let offset = fragCoord.xy - v_ends.xy;
  let away = length(offset - span * saturate(dot(offset, span) / max(dot(span, span), 1e-9)));
  color = v_color * saturate(v_radius + 0.5 - away);
}
