// Where the map that is being applied was sampled.
var<private> mapUv: vec2f;

// At the edge of a triangle, a pixel's centre may lie outside it, and so in the next cell of an atlas. This keeps a UV
// within the bounds of its island, which are those of the first set.
fn clampUv(uv: vec2f, transform: mat2x4f, size: vec2f) -> vec2f {
  if (!CLAMPS_UVS || transform[0].w > 0.0) { return uv; }
  let centre = vec4f(v_uvBounds.xy, 1.0, 0.0) * transform;
  let reach = abs(v_uvBounds.zw) * mat2x2f(abs(transform[0].xy), abs(transform[1].xy));
  // Samplers round to 1/256 of a texel, which could carry a UV on the boundary across it.
  let inside = max(reach - 0.015625 / size, vec2f(0.0));
  return clamp(uv, centre - inside, centre + inside);
}

// The last number of the transform's first row picks the set of UVs.
fn placeMap(transform: mat2x4f) {
  mapUv = vec4f(mix(v_uvs.xy, v_uvs.zw, transform[0].w), 1.0, 0.0) * transform;
}
