// The map holds one surface for each of its pixels, with that surface's depth. This takes only those nearby that lie on
// the fragment's own, so the occlusion of one thing never spills onto another at an edge, or onto glass in front.
void applyAmbientOcclusion() {
  vec2 size = vec2(textureSize(ambientOcclusion, 0));
  vec2 scale = view.wholeSize / size;
  vec2 at = (fragCoord.xy + view.corner) / scale;
  float depth = -(view.worldToView * vec4(v_position, 1.0)).z;
  vec2 slope = scale * vec2(dFdx(depth), dFdy(depth));
  float tolerance = scale.x * (length(dFdx(v_position)) + length(dFdy(v_position))) + 1e-4 * abs(depth);
  vec2 total = vec2(1e-4);
  for (int i = 0; i < 9; i++) {
    vec2 pixel = clamp(floor(at) + vec2(float(i % 3), float(i / 3)) - 0.5, vec2(0.5), size - 0.5);
    vec4 texel = texelFetch(ambientOcclusion, ivec2(pixel), 0);
    float gap = abs(unpackDepth(vec4(texel.xyz, 0.5)) - depth - dot(slope, pixel - at));
    vec2 tent = max(1.5 - abs(pixel - at), vec2(0.0));
    total += vec2(texel.w, 1.0) * tent.x * tent.y * clamp(2.0 - min(gap, 2.0 * tolerance) / tolerance, 0.0, 1.0);
  }
  // A baked map has the same creases in it, so the darker of the two counts.
  surfaceOcclusion = min(surfaceOcclusion, total.x / total.y);
}
