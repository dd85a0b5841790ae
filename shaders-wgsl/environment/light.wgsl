fn sampleEnvironment(direction: vec3f, roughness: f32) -> vec3f {
  let turn = environment.turn;
  let rotated = vec3f(dot(direction.xz, vec2f(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureSampleLevel(radiance, radianceSampler, rotated, levelOf(roughness)));
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
fn multipleScattering(f0: vec3f, sums: vec2f) -> vec3f {
  let kept = mix(f0, vec3f(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (f0 * sums.x + sums.y) * kept / (1.0 - kept);
}

// Adds the light of the environment by the split-sum approximation.
fn applyEnvironment() {
  let normal = surfaceNormal;
  let nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  let curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  let roughness = saturate(max(surfaceRoughness, 0.5 * sqrt(curve)));
  let alpha = roughness * roughness;
  let sums = textureSampleLevel(reflectance, reflectanceSampler, vec2f(sqrt(nv), roughness), 0.0).rg;

  let f0 = saturate(dielectricF0);
  let metal = saturate(surfaceColor.rgb);
  let single = specularWeight * (f0 * sums.x + sums.y);
  let multiple = specularWeight * multipleScattering(f0, sums);
  let transmitted = 1.0 - max(single.r + multiple.r, max(single.g + multiple.g, single.b + multiple.b));
  let specular = mix(single, metal * sums.x + sums.y, surfaceMetallic);
  let diffuse = mix(multiple + surfaceColor.rgb * transmitted, multipleScattering(metal, sums), surfaceMetallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  let lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  let exponent = exp2(-16.0 * roughness - 1.0);
  let unoccluded = saturate(pow(nv + surfaceOcclusion + 1e-6, exponent) - 1.0 + surfaceOcclusion);
  let specularLight = sampleEnvironment(lobe, roughness) * specular * unoccluded * baseWeight();
  let diffuseLight = sampleEnvironment(normal, 1.0) * (diffuse * baseWeight() + sheenReflectance()) * surfaceOcclusion;
  color += vec4f(specularLight + diffuseLight, 0.0);
}
