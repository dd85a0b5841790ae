vec3 my_sceneNormal(vec2 uv) {
  vec4 texel = normals_texel(clamp(uv * normals_size(), vec2(0.0), normals_size() - 1.0));
  return normalize(255.0 * texel.xyz - 127.0) * texel.a;
}
