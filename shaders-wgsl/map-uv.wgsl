// The first row of a transform ends with the UV set that it takes.
fn mapUv(rows: mat2x4f) -> vec2f {
  return vec4f(mix(v_uvs.xy, v_uvs.zw, rows[0].w), 1.0, 0.0) * rows;
}
