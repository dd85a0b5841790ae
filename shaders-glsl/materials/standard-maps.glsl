void applyMetalMap(vec4 texel) {
  surfaceMetallic *= texel.b;
  surfaceRoughness *= texel.g;
}

void applyOcclusionMap(vec4 texel) {
  surfaceOcclusion = mix(1.0, texel.r, material_occlusionStrength());
}

void applyEmissiveMap(vec4 texel) {
  surfaceEmissive *= texel.rgb;
}

void applyNormalMap(vec4 texel) {
  vec3 mapped = texel.rgb * 2.0 - 1.0;
  float side = frontFacing ? 1.0 : -1.0;
  // With no tangents, the image's right and up follow from how the UVs change across the screen.
  vec3 x = cross(dFdy(v_position), surfaceNormal);
  vec3 y = cross(surfaceNormal, dFdx(v_position));
  vec3 right = -x * dFdx(mapUv.x) - y * dFdy(mapUv.x);
  vec3 up = x * dFdx(mapUv.y) + y * dFdy(mapUv.y);
  if (HAS_TANGENTS && HAS_NORMALS) {
    right = v_tangent.xyz;
    up = cross(v_normal, right) * v_tangent.w;
  }
  vec3 tilt = mapped.x * right / max(length(right), 1e-18) + mapped.y * up / max(length(up), 1e-18);
  surfaceNormal = normalize(surfaceNormal * mapped.z + side * tilt * material_normalScale());
}
