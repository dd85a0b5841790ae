// KHR_materials_anisotropy.
float stretch;
// The direction in which highlights are stretched, and the one across it.
vec3 alongGrain;
vec3 acrossGrain;
// The former before it is rotated, on the tangents of these UVs.
vec2 grain;
vec2 grainUv;

void applyAnisotropyFactors() {
  stretch = material_anisotropy();
  grain = vec2(1.0, 0.0);
  grainUv = v_uvs.xy;
}

void applyAnisotropyMap(vec4 texel) {
  grain = texel.rg * 2.0 - 1.0;
  grainUv = mapUv;
  stretch *= texel.b;
}

// The small offset gives a direction to a mesh that has neither tangents nor UVs.
void prepareAnisotropy() {
  float angle = material_anisotropyRotation();
  vec2 turned = grain * cos(angle) + vec2(-grain.y, grain.x) * sin(angle);
  vec3 direction = tangentsOf(surfaceNormal, grainUv) * turned + vec3(1e-6, 1e-9, 1e-12);
  acrossGrain = normalize(cross(surfaceNormal, direction));
  alongGrain = cross(acrossGrain, surfaceNormal);
}

void lightAnisotropy() {
  float across = alphaOf(surfaceRoughness);
  float along = mix(across, 1.0, stretch * stretch);
  mat3 frame = mat3(alongGrain, acrossGrain, surfaceNormal);
  vec3 light = lightDirection * frame;
  vec3 eye = abs(toEye * frame);
  vec3 halfway = normalize(lightDirection + toEye) * frame;

  vec3 slope = halfway / vec3(along, across, 1.0);
  float distribution = 1.0 / (PI * along * across * dot(slope, slope) * dot(slope, slope));
  float nl = clamp(light.z, 0.0, 1.0);
  vec3 scale = vec3(along, across, 1.0);
  float masking = nl * length(eye * scale) + eye.z * length(light * scale);
  specularLight = vec3(nl * distribution * min(0.5 / max(masking, 1e-9), 1.0));
}

// One lookup can't be stretched. The normal is bent towards the eye along the grain, which draws reflections out.
void gatherAnisotropy() {
  vec3 towardsEye = cross(cross(acrossGrain, toEye), acrossGrain);
  float kept = pow(1.0 - stretch * (1.0 - surfaceRoughness), 4.0);
  specularLight = specularLightAt(normalize(mix(towardsEye, surfaceNormal, kept) + 1e-6 * toEye), surfaceRoughness);
}
