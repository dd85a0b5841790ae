fn lightFrom(direction: vec3f, roughness: f32) -> vec3f {
  let turn = environment.turn;
  let turned = vec3f(dot(direction.xz, vec2f(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureSampleLevel(radiance, radianceSampler, turned, levelOf(roughness)));
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
fn bouncedAgain(headOn: vec3f, sums: vec2f) -> vec3f {
  let kept = mix(headOn, vec3f(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (headOn * sums.x + sums.y) * kept / (1.0 - kept);
}

// The split sum. The dielectric's specular layer reflects `headOn`, and counts by `weight`.
fn reflectedEnvironment(headOn: vec3f, weight: f32) -> vec3f {
  let normal = surface.normal;
  let nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  let curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  let roughness = saturate(max(surface.roughness, 0.5 * sqrt(curve)));
  let alpha = roughness * roughness;
  let sums = textureSampleLevel(reflectance, reflectanceSampler, vec2f(sqrt(nv), roughness), 0.0).rg;

  let metal = saturate(surface.color.rgb);
  let once = weight * (headOn * sums.x + sums.y);
  let again = weight * bouncedAgain(headOn, sums);
  let below = 1.0 - max(once.r + again.r, max(once.g + again.g, once.b + again.b));
  let specular = mix(once, metal * sums.x + sums.y, surface.metallic);
  let diffuse = mix(again + surface.color.rgb * below, bouncedAgain(metal, sums), surface.metallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  let lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  let open = saturate(pow(nv + surface.occlusion + 1e-6, exp2(-16.0 * roughness - 1.0)) - 1.0 + surface.occlusion);
  return lightFrom(lobe, roughness) * specular * open + lightFrom(normal, 1.0) * diffuse * surface.occlusion;
}

fn applyEnvironment() {
  color += vec4f(reflectedEnvironment(vec3f(0.04), 1.0), 0.0);
}
