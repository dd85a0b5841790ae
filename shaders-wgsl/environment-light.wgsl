fn lightFrom(direction: vec3f, roughness: f32) -> vec3f {
  let turn = environment.turn;
  let turned = vec3f(dot(direction.xz, vec2f(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureSampleLevel(radiance, radianceSampler, turned, levelOf(roughness)));
}

// The split sum, with Fdez-Agüera's term for light that bounces between facets: a white surface loses nothing.
fn applyEnvironment() {
  let normal = surface.normal;
  let nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  let curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  let roughness = saturate(max(surface.roughness, 0.5 * sqrt(curve)));
  let alpha = roughness * roughness;
  let sums = textureSampleLevel(reflectance, reflectanceSampler, vec2f(sqrt(nv), roughness), 0.0).rg;
  let lost = max(1.0 - sums.x - sums.y, 0.0);

  // The dielectric's share is in alpha, beside the metal's colour.
  let headOn = vec4f(saturate(surface.color.rgb), 0.04);
  let once = headOn * sums.x + sums.y;
  let average = mix(headOn, vec4f(1.0), 1.0 / 21.0);
  let again = once * average * lost / (1.0 - average * lost);
  let specular = mix(once.aaa, once.rgb, surface.metallic);
  let diffuse = mix(again.a + surface.color.rgb * (1.0 - once.a - again.a), again.rgb, surface.metallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  let lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  let open = saturate(pow(nv + surface.occlusion + 1e-6, exp2(-16.0 * roughness - 1.0)) - 1.0 + surface.occlusion);
  let light = lightFrom(lobe, roughness) * specular * open + lightFrom(normal, 1.0) * diffuse * surface.occlusion;
  color += vec4f(light, 0.0);
}
