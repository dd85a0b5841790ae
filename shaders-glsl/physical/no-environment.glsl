// Takes the place of environment/sample and environment/specular in a scene that has none. Nothing here is run.
vec3 diffuseLightAt(vec3 normal) {
  return vec3(0.0);
}

vec3 specularLightAt(vec3 normal, float roughness) {
  return vec3(0.0);
}

vec2 reflectanceSums(vec3 normal, float roughness) {
  return vec2(0.0);
}

vec3 multipleScattering(vec3 f0, vec2 sums) {
  return vec3(0.0);
}
