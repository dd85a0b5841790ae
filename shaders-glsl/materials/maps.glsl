// Where the map that is being applied was sampled.
vec2 mapUv;

// At the edge of a triangle, a pixel's centre may lie outside it, and so in the next cell of an atlas. This keeps a UV
// within the bounds of its island, which are those of the first set.
vec2 clampUv(vec2 uv, mat2x4 transform, vec2 size) {
  if (!CLAMPS_UVS || transform[0].w > 0.0) { return uv; }
  vec2 centre = vec4(v_uvBounds.xy, 1.0, 0.0) * transform;
  vec2 reach = abs(v_uvBounds.zw) * mat2(abs(transform[0].xy), abs(transform[1].xy));
  // Samplers round to 1/256 of a texel, which could carry a UV on the boundary across it.
  vec2 inside = max(reach - 0.015625 / size, 0.0);
  return clamp(uv, centre - inside, centre + inside);
}

// The last number of the transform's first row picks the set of UVs.
void placeMap(mat2x4 transform) {
  mapUv = vec4(mix(v_uvs.xy, v_uvs.zw, transform[0].w), 1.0, 0.0) * transform;
}
