fn sampleEnvironment(direction: vec3f, roughness: f32) -> vec3f {
  let turn = environment.turn;
  let rotated = vec3f(dot(direction.xz, vec2f(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureSampleLevel(radiance, radianceSampler, rotated, levelOf(roughness)));
}

// What a white matte surface with this normal reflects.
fn diffuseLightAt(normal: vec3f) -> vec3f {
  return sampleEnvironment(normal, 1.0);
}
