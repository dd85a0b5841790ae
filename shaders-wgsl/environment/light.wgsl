// Adds what the standard BRDF reflects of the environment.
fn applyEnvironment() {
  let sums = reflectanceSums(surfaceNormal, surfaceRoughness);
  let metal = saturate(surfaceColor.rgb);
  let single = DIELECTRIC_F0 * sums.x + sums.y;
  let multiple = multipleScattering(vec3f(DIELECTRIC_F0), sums);
  var specular = mix(vec3f(single), metal * sums.x + sums.y, surfaceMetallic);
  let dielectric = multiple + surfaceColor.rgb * (1.0 - single - multiple);
  let diffuse = mix(dielectric, multipleScattering(metal, sums), surfaceMetallic);
  specular *= specularLightAt(surfaceNormal, surfaceRoughness);
  color += vec4f(specular + diffuse * diffuseLightAt(surfaceNormal) * surfaceOcclusion, 0.0);
}
