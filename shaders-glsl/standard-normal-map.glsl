void applyNormalMap() {
  vec2 uv = mapUv(maps.normalMap);
  vec3 texel = texture(normalMap, uv).rgb * 2.0 - 1.0;
  float side = frontFacing ? 1.0 : -1.0;
  // With no tangents, the image's right and up follow from how the UVs change across the screen.
  vec3 x = cross(dFdy(v_position), surface.normal);
  vec3 y = cross(surface.normal, dFdx(v_position));
  vec3 right = -x * dFdx(uv.x) - y * dFdy(uv.x);
  vec3 up = x * dFdx(uv.y) + y * dFdy(uv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  vec3 tilt = texel.x * right / max(length(right), 1e-18) + texel.y * up / max(length(up), 1e-18);
  surface.normal = normalize(surface.normal * texel.z + side * tilt * material.normalScale);
}
