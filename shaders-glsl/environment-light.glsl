vec3 lightFrom(vec3 direction, float roughness) {
  vec2 turn = environment.turn;
  vec3 turned = vec3(dot(direction.xz, vec2(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureLod(radiance, turned, levelOf(roughness)));
}

// Fdez-Agüera's term for light that bounces between facets. With it, a white surface loses nothing.
vec3 bouncedAgain(vec3 headOn, vec2 sums) {
  vec3 kept = mix(headOn, vec3(1.0), 1.0 / 21.0) * max(1.0 - sums.x - sums.y, 0.0);
  return (headOn * sums.x + sums.y) * kept / (1.0 - kept);
}

// The split sum. The dielectric's specular layer reflects `headOn`, and counts by `weight`.
vec3 reflectedEnvironment(vec3 headOn, float weight) {
  vec3 normal = surface.normal;
  float nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  float curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  float roughness = clamp(max(surface.roughness, 0.5 * sqrt(curve)), 0.0, 1.0);
  float alpha = roughness * roughness;
  vec2 sums = textureLod(reflectance, vec2(sqrt(nv), roughness), 0.0).rg;

  vec3 metal = clamp(surface.color.rgb, 0.0, 1.0);
  vec3 once = weight * (headOn * sums.x + sums.y);
  vec3 again = weight * bouncedAgain(headOn, sums);
  float below = 1.0 - max(once.r + again.r, max(once.g + again.g, once.b + again.b));
  vec3 specular = mix(once, metal * sums.x + sums.y, surface.metallic);
  vec3 diffuse = mix(again + surface.color.rgb * below, bouncedAgain(metal, sums), surface.metallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  vec3 lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  float open = clamp(pow(nv + surface.occlusion + 1e-6, exp2(-16.0 * roughness - 1.0)) - 1.0 + surface.occlusion, 0.0, 1.0);
  return lightFrom(lobe, roughness) * specular * open + lightFrom(normal, 1.0) * diffuse * surface.occlusion;
}

void applyEnvironment() {
  color += vec4(reflectedEnvironment(vec3(0.04), 1.0), 0.0);
}
