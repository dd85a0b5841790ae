fn applyMetalMap(texel: vec4f) {
  surfaceMetallic *= texel.b;
  surfaceRoughness *= texel.g;
}

fn applyOcclusionMap(texel: vec4f) {
  surfaceOcclusion = mix(1.0, texel.r, material_occlusionStrength());
}

fn applyEmissiveMap(texel: vec4f) {
  surfaceEmissive *= texel.rgb;
}

fn applyNormalMap(texel: vec4f) {
  let mapped = texel.rgb * 2.0 - 1.0;
  let side = select(-1.0, 1.0, frontFacing);
  // With no tangents, the image's right and up follow from how the UVs change across the screen.
  let x = cross(dpdy(v_position), surfaceNormal);
  let y = cross(surfaceNormal, dpdx(v_position));
  var right = -x * dpdx(mapUv.x) - y * dpdy(mapUv.x);
  var up = x * dpdx(mapUv.y) + y * dpdy(mapUv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  let tilt = mapped.x * right / max(length(right), 1e-18) + mapped.y * up / max(length(up), 1e-18);
  surfaceNormal = normalize(surfaceNormal * mapped.z + side * tilt * material_normalScale());
}
