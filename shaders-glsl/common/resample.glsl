// A box filter: each texel counts by how much of it the pixel covers, so odd sizes lose no row.
void resample() {
  vec2 size = vec2(textureSize(source, 0));
  vec2 span = size / settings.area.zw;
  vec2 low = floor(fragCoord.xy - settings.area.xy) * span;
  vec2 high = min(low + span, size);
  color = vec4(0.0);
  for (float y = floor(low.y); y < high.y; y += 1.0) {
    for (float x = floor(low.x); x < high.x; x += 1.0) {
      vec2 at = vec2(x, y);
      vec2 cover = (min(at + 1.0, high) - max(at, low)) / span;
      vec4 texel = texelFetch(source, ivec2(at), 0);
      color += cover.x * cover.y * vec4(texel.rgb * mix(1.0, texel.a, settings.premultiply), texel.a);
    }
  }
}
