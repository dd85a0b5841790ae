// Averages over a square that is 4 pixels wide, but only over those that lie on this pixel's surface.
void blurOcclusion() {
  color = noisy_texel(fragCoord.xy);
  float depth = unpackDepth(vec4(color.xyz, 0.5));
  if (depth > 0.5 * NO_DEPTH) { return; }
  vec3 centre = pointAt(fragCoord.xy, depth);
  vec3 normal = normalAt(fragCoord.xy);
  float tolerance = 3.0 * pixelWidthAt(depth) + 1e-4 * abs(depth);
  vec2 total = vec2(0.0);
  for (int i = 0; i < 25; i++) {
    vec2 offset = vec2(float(i % 5), float(i / 5)) - 2.0;
    vec2 pixel = clamp(fragCoord.xy + offset, vec2(0.5), noisy_size() - 0.5);
    vec4 texel = noisy_texel(pixel);
    float other = min(unpackDepth(vec4(texel.xyz, 0.5)), depth + 1000.0 * tolerance);
    float gap = abs(dot(pointAt(pixel, other) - centre, normal));
    vec2 box = min(2.5 - abs(offset), vec2(1.0));
    total += vec2(texel.w, 1.0) * box.x * box.y * clamp(2.0 - gap / tolerance, 0.0, 1.0);
  }
  color = vec4(color.xyz, total.x / total.y);
}
