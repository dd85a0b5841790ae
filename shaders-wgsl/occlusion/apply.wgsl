// The map holds one surface for each of its pixels, with that surface's depth. This takes only those nearby that lie on
// the fragment's own, so the occlusion of one thing never spills onto another at an edge, or onto glass in front.
fn applyAmbientOcclusion() {
  let size = vec2f(textureDimensions(ambientOcclusion));
  let scale = view.wholeSize / size;
  let at = (fragCoord.xy + view.corner) / scale;
  let depth = -(view.worldToView * vec4f(v_position, 1.0)).z;
  let slope = scale * vec2f(dpdx(depth), dpdy(depth));
  let tolerance = scale.x * (length(dpdx(v_position)) + length(dpdy(v_position))) + 1e-4 * abs(depth);
  var total = vec2f(1e-4);
  for (var i = 0; i < 9; i++) {
    let pixel = clamp(floor(at) + vec2f(f32(i % 3), f32(i / 3)) - 0.5, vec2f(0.5), size - 0.5);
    let texel = textureLoad(ambientOcclusion, vec2i(pixel), 0);
    let gap = abs(unpackDepth(vec4f(texel.xyz, 0.5)) - depth - dot(slope, pixel - at));
    let tent = max(1.5 - abs(pixel - at), vec2f(0.0));
    total += vec2f(texel.w, 1.0) * tent.x * tent.y * saturate(2.0 - min(gap, 2.0 * tolerance) / tolerance);
  }
  // A baked map has the same creases in it, so the darker of the two counts.
  surfaceOcclusion = min(surfaceOcclusion, total.x / total.y);
}
