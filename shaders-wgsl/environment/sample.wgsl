fn toEnvironment(direction: vec3f) -> vec3f {
  let turn = environment.turn;
  return vec3f(dot(direction.xz, vec2f(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
}

fn sampleEnvironment(direction: vec3f, roughness: f32) -> vec3f {
  let texel = textureSampleLevel(radiance, radianceSampler, toEnvironment(direction), levelOf(roughness));
  return environment.gain * unpackLight(texel);
}

// The place is in texels.
fn sampleTables(at: vec2f) -> vec4f {
  let size = vec2f(IRRADIANCE_SIDE, 6.0 * IRRADIANCE_SIDE + REFLECTANCE_SIDE);
  return textureSampleLevel(environmentTables, environmentTablesSampler, at / size, 0.0);
}

// What a white matte surface with this normal reflects. irradiance.ts describes the map.
fn diffuseLightAt(normal: vec3f) -> vec3f {
  let turned = toEnvironment(normal);
  var onFace = vec4f(turned, 4.0);
  if (abs(turned.x) > abs(onFace.z)) { onFace = vec4f(turned.yzx, 0.0); }
  if (abs(turned.y) > abs(onFace.z)) { onFace = vec4f(turned.zxy, 2.0); }
  let top = IRRADIANCE_SIDE * (onFace.w + step(onFace.z, 0.0));
  let at = 0.5 * (IRRADIANCE_SIDE + (IRRADIANCE_SIDE - 1.0) * onFace.xy / onFace.z);
  return environment.gain * abs(onFace.z) * sampleTables(at + vec2f(0.0, top)).rgb;
}
