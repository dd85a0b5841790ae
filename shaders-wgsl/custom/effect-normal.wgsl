fn my_sceneNormal(uv: vec2f) -> vec3f {
  let texel = normals_texel(clamp(uv * normals_size(), vec2f(0.0), normals_size() - 1.0));
  return normalize(255.0 * texel.xyz - 127.0) * texel.a;
}
