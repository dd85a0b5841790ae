fn applyNormalMap() {
  let uv = mapUv(maps.normalMap);
  let texel = textureSample(normalMap, normalMapSampler, uv).rgb * 2.0 - 1.0;
  let side = select(-1.0, 1.0, frontFacing);
  // With no tangents, the image's right and up follow from how the UVs change across the screen.
  let x = cross(dpdy(v_position), surface.normal);
  let y = cross(surface.normal, dpdx(v_position));
  var right = -x * dpdx(uv.x) - y * dpdy(uv.x);
  var up = x * dpdx(uv.y) + y * dpdy(uv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  let tilt = texel.x * right / max(length(right), 1e-18) + texel.y * up / max(length(up), 1e-18);
  surface.normal = normalize(surface.normal * texel.z + side * tilt * material.normalScale);
}
