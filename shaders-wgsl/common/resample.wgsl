// A box filter: each texel counts by how much of it the pixel covers, so odd sizes lose no row.
fn resample() {
  let size = vec2f(textureDimensions(source));
  let span = size / settings.area.zw;
  let low = floor(fragCoord.xy - settings.area.xy) * span;
  let high = min(low + span, size);
  color = vec4f(0.0);
  for (var y = floor(low.y); y < high.y; y += 1.0) {
    for (var x = floor(low.x); x < high.x; x += 1.0) {
      let at = vec2f(x, y);
      let cover = (min(at + 1.0, high) - max(at, low)) / span;
      let texel = textureLoad(source, vec2i(at), 0);
      color += cover.x * cover.y * vec4f(texel.rgb * mix(1.0, texel.a, settings.premultiply), texel.a);
    }
  }
}
