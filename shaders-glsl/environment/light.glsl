vec3 sampleEnvironment(vec3 direction, float roughness) {
  vec2 turn = environment.turn;
  vec3 rotated = vec3(dot(direction.xz, vec2(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureLod(radiance, rotated, levelOf(roughness)));
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
vec3 multipleScattering(vec3 f0, vec2 sums) {
  vec3 kept = mix(f0, vec3(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (f0 * sums.x + sums.y) * kept / (1.0 - kept);
}

// Adds the light of the environment by the split-sum approximation.
void applyEnvironment() {
  vec3 normal = surfaceNormal;
  float nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  float curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  float roughness = clamp(max(surfaceRoughness, 0.5 * sqrt(curve)), 0.0, 1.0);
  float alpha = roughness * roughness;
  vec2 sums = textureLod(reflectance, vec2(sqrt(nv), roughness), 0.0).rg;

  vec3 f0 = clamp(dielectricF0, 0.0, 1.0);
  vec3 metal = clamp(surfaceColor.rgb, 0.0, 1.0);
  vec3 single = specularWeight * (f0 * sums.x + sums.y);
  vec3 multiple = specularWeight * multipleScattering(f0, sums);
  float transmitted = 1.0 - max(single.r + multiple.r, max(single.g + multiple.g, single.b + multiple.b));
  vec3 specular = mix(single, metal * sums.x + sums.y, surfaceMetallic);
  vec3 diffuse = mix(multiple + surfaceColor.rgb * transmitted, multipleScattering(metal, sums), surfaceMetallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  vec3 lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  float exponent = exp2(-16.0 * roughness - 1.0);
  float unoccluded = clamp(pow(nv + surfaceOcclusion + 1e-6, exponent) - 1.0 + surfaceOcclusion, 0.0, 1.0);
  vec3 specularLight = sampleEnvironment(lobe, roughness) * specular * unoccluded * baseWeight();
  vec3 diffuseLight = sampleEnvironment(normal, 1.0) * (diffuse * baseWeight() + sheenReflectance()) * surfaceOcclusion;
  color += vec4(specularLight + diffuseLight, 0.0);
}
