// The directions of an image's right and up on the surface, each of length 1. With no tangents, they follow from how
// the UVs change across the screen.
mat2x3 tangentsOf(vec3 normal, vec2 uv) {
  vec3 x = view.handedness * cross(dFdy(v_position), normal);
  vec3 y = view.handedness * cross(normal, dFdx(v_position));
  vec3 right = -x * dFdx(uv.x) - y * dFdy(uv.x);
  vec3 up = x * dFdx(uv.y) + y * dFdy(uv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  return mat2x3(right / max(length(right), 1e-18), up / max(length(up), 1e-18));
}

// Tilts a normal by the texel that was just read from a normal map.
vec3 mappedNormal(vec3 normal, vec4 texel, float scale) {
  vec3 mapped = texel.rgb * 2.0 - 1.0;
  float side = frontFacing ? 1.0 : -1.0;
  return normalize(normal * mapped.z + side * scale * (tangentsOf(normal, mapUv) * mapped.xy));
}
