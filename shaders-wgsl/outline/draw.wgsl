// The nearest pixel of the silhouette is the nearest of those that the rows above and below have found.
fn drawOutline() {
  var away = 1e3;
  for (var i = -settings.reach; i <= settings.reach; i += 1.0) {
    let row = rows_texel(vec2f(fragCoord.x, clamp(fragCoord.y + i, 0.5, rows_size().y - 0.5)));
    away = min(away, length(vec2f(255.0 * row.r, i)) - row.g);
  }
  let outside = 1.0 - silhouette_texel(fragCoord.xy).r;
  let alpha = settings.color.a * outside * saturate(settings.width - max(away, 0.0));

  // The line is all display colour. Where it mixes with light, the mask must not limit the sum.
  let rgb = settings.color.rgb;
  let mask = masks_texel(fragCoord.xy);
  color = mix(light_texel(fragCoord.xy), vec4f(rgb * settings.displayScale, 1.0), alpha);
  toneMask = vec4f(ceil(mix(255.0 * mask.r, dot(rgb, vec3f(85.0)), alpha) - 0.01) / 255.0, 1.0, 0.0, 1.0);
}
