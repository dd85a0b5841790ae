vec3 toEnvironment(vec3 direction) {
  vec2 turn = environment.turn;
  return vec3(dot(direction.xz, vec2(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
}

vec3 sampleEnvironment(vec3 direction, float roughness) {
  vec4 texel = textureLod(radiance, toEnvironment(direction), levelOf(roughness));
  return environment.gain * unpackLight(texel);
}

// The place is in texels.
vec4 sampleTables(vec2 at) {
  vec2 size = vec2(IRRADIANCE_SIDE, 6.0 * IRRADIANCE_SIDE + REFLECTANCE_SIDE);
  return textureLod(environmentTables, at / size, 0.0);
}

// What a white matte surface with this normal reflects. irradiance.ts describes the map.
vec3 diffuseLightAt(vec3 normal) {
  vec3 turned = toEnvironment(normal);
  vec4 onFace = vec4(turned, 4.0);
  if (abs(turned.x) > abs(onFace.z)) { onFace = vec4(turned.yzx, 0.0); }
  if (abs(turned.y) > abs(onFace.z)) { onFace = vec4(turned.zxy, 2.0); }
  float top = IRRADIANCE_SIDE * (onFace.w + step(onFace.z, 0.0));
  vec2 at = 0.5 * (IRRADIANCE_SIDE + (IRRADIANCE_SIDE - 1.0) * onFace.xy / onFace.z);
  return environment.gain * abs(onFace.z) * sampleTables(at + vec2(0.0, top)).rgb;
}
