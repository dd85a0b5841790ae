// The directions of an image's right and up on the surface, each of length 1. With no tangents, they follow from how
// the UVs change across the screen.
fn tangentsOf(normal: vec3f, uv: vec2f) -> mat2x3f {
  let x = view.handedness * cross(dpdy(v_position), normal);
  let y = view.handedness * cross(normal, dpdx(v_position));
  var right = -x * dpdx(uv.x) - y * dpdy(uv.x);
  var up = x * dpdx(uv.y) + y * dpdy(uv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  return mat2x3f(right / max(length(right), 1e-18), up / max(length(up), 1e-18));
}

// Tilts a normal by the texel that was just read from a normal map.
fn mappedNormal(normal: vec3f, texel: vec4f, scale: f32) -> vec3f {
  let mapped = texel.rgb * 2.0 - 1.0;
  let side = select(-1.0, 1.0, frontFacing);
  return normalize(normal * mapped.z + side * scale * (tangentsOf(normal, mapUv) * mapped.xy));
}
