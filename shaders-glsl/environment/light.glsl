// Adds what the standard BRDF reflects of the environment.
void applyEnvironment() {
  vec2 sums = reflectanceSums(surfaceNormal, surfaceRoughness);
  vec3 metal = clamp(surfaceColor.rgb, 0.0, 1.0);
  float single = DIELECTRIC_F0 * sums.x + sums.y;
  vec3 multiple = multipleScattering(vec3(DIELECTRIC_F0), sums);
  vec3 specular = mix(vec3(single), metal * sums.x + sums.y, surfaceMetallic);
  vec3 dielectric = multiple + surfaceColor.rgb * (1.0 - single - multiple);
  vec3 diffuse = mix(dielectric, multipleScattering(metal, sums), surfaceMetallic);
  specular *= specularLightAt(surfaceNormal, surfaceRoughness);
  color += vec4(specular + diffuse * diffuseLightAt(surfaceNormal) * surfaceOcclusion, 0.0);
}
