// The nearest pixel of the silhouette is the nearest of those that the rows above and below have found.
void drawOutline() {
  float away = 1e3;
  for (float i = -settings.reach; i <= settings.reach; i += 1.0) {
    vec4 row = rows_texel(vec2(fragCoord.x, clamp(fragCoord.y + i, 0.5, rows_size().y - 0.5)));
    away = min(away, length(vec2(255.0 * row.r, i)) - row.g);
  }
  float outside = 1.0 - silhouette_texel(fragCoord.xy).r;
  float alpha = settings.color.a * outside * clamp(settings.width - max(away, 0.0), 0.0, 1.0);

  // The line is all display colour. Where it mixes with light, the mask must not limit the sum.
  vec3 rgb = settings.color.rgb;
  vec4 mask = masks_texel(fragCoord.xy);
  color = mix(light_texel(fragCoord.xy), vec4(rgb * settings.displayScale, 1.0), alpha);
  toneMask = vec4(ceil(mix(255.0 * mask.r, dot(rgb, vec3(85.0)), alpha) - 0.01) / 255.0, 1.0, 0.0, 1.0);
}
