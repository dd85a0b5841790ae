// Takes the place of environment/sample and environment/specular in a scene that has none. Nothing here is run.
fn diffuseLightAt(normal: vec3f) -> vec3f {
  return vec3f(0.0);
}

fn specularLightAt(normal: vec3f, roughness: f32) -> vec3f {
  return vec3f(0.0);
}

fn reflectanceSums(normal: vec3f, roughness: f32) -> vec2f {
  return vec2f(0.0);
}

fn multipleScattering(f0: vec3f, sums: vec2f) -> vec3f {
  return vec3f(0.0);
}
