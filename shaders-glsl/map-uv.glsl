// The first row of a transform ends with the UV set that it takes.
vec2 mapUv(mat2x4 rows) {
  return vec4(mix(v_uvs.xy, v_uvs.zw, rows[0].w), 1.0, 0.0) * rows;
}
