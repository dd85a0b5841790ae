vec3 sampleEnvironment(vec3 direction, float roughness) {
  vec2 turn = environment.turn;
  vec3 rotated = vec3(dot(direction.xz, vec2(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureLod(radiance, rotated, levelOf(roughness)));
}

// What a white matte surface with this normal reflects.
vec3 diffuseLightAt(vec3 normal) {
  return sampleEnvironment(normal, 1.0);
}
