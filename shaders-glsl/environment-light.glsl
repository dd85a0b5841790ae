vec3 lightFrom(vec3 direction, float roughness) {
  vec2 turn = environment.turn;
  vec3 turned = vec3(dot(direction.xz, vec2(turn.x, -turn.y)), direction.y, dot(direction.zx, turn));
  return environment.gain * unpackLight(textureLod(radiance, turned, levelOf(roughness)));
}

// The split sum, with Fdez-Agüera's term for light that bounces between facets: a white surface loses nothing.
void applyEnvironment() {
  vec3 normal = surface.normal;
  float nv = min(abs(dot(normal, toEye)), 1.0);
  // A surface that curves within a pixel blurs what it mirrors, as roughness does.
  float curve = length(fwidth(v_normal / max(length(v_normal), 1e-6)));
  float roughness = clamp(max(surface.roughness, 0.5 * sqrt(curve)), 0.0, 1.0);
  float alpha = roughness * roughness;
  vec2 sums = textureLod(reflectance, vec2(sqrt(nv), roughness), 0.0).rg;
  float lost = max(1.0 - sums.x - sums.y, 0.0);

  // The dielectric's share is in alpha, beside the metal's colour.
  vec4 headOn = vec4(clamp(surface.color.rgb, 0.0, 1.0), 0.04);
  vec4 once = headOn * sums.x + sums.y;
  vec4 average = mix(headOn, vec4(1.0), 1.0 / 21.0);
  vec4 again = once * average * lost / (1.0 - average * lost);
  vec3 specular = mix(once.aaa, once.rgb, surface.metallic);
  vec3 diffuse = mix(again.a + surface.color.rgb * (1.0 - once.a - again.a), again.rgb, surface.metallic);

  // A rough lobe leans towards the normal. Occlusion dims it less where it is narrow (Lagarde and de Rousiers).
  vec3 lobe = mix(reflect(-toEye, normal), normal, alpha * alpha);
  float open = clamp(pow(nv + surface.occlusion + 1e-6, exp2(-16.0 * roughness - 1.0)) - 1.0 + surface.occlusion, 0.0, 1.0);
  vec3 light = lightFrom(lobe, roughness) * specular * open + lightFrom(normal, 1.0) * diffuse * surface.occlusion;
  color += vec4(light, 0.0);
}
