// Averages over a square that is 4 pixels wide, but only over those that lie on this pixel's surface.
fn blurOcclusion() {
  color = noisy_texel(fragCoord.xy);
  let depth = unpackDepth(vec4f(color.xyz, 0.5));
  if (depth > 0.5 * NO_DEPTH) { return; }
  let centre = pointAt(fragCoord.xy, depth);
  let normal = normalAt(fragCoord.xy);
  let tolerance = 3.0 * pixelWidthAt(depth) + 1e-4 * abs(depth);
  var total = vec2f(0.0);
  for (var i = 0; i < 25; i++) {
    let offset = vec2f(f32(i % 5), f32(i / 5)) - 2.0;
    let pixel = clamp(fragCoord.xy + offset, vec2f(0.5), noisy_size() - 0.5);
    let texel = noisy_texel(pixel);
    let other = min(unpackDepth(vec4f(texel.xyz, 0.5)), depth + 1000.0 * tolerance);
    let gap = abs(dot(pointAt(pixel, other) - centre, normal));
    let box = min(2.5 - abs(offset), vec2f(1.0));
    total += vec2f(texel.w, 1.0) * box.x * box.y * saturate(2.0 - gap / tolerance);
  }
  color = vec4f(color.xyz, total.x / total.y);
}
