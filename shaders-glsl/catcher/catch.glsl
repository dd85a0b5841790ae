// The light that has shadows and falls on the surface, and how much of it is blocked.
float shadowedLight = 0.0;
float blockedLight = 0.0;

vec3 shadeLight(vec3 toLight, vec3 light, float shadow) {
  float amount = dot(light, vec3(0.2126, 0.7152, 0.0722)) * clamp(dot(surfaceNormal, toLight), 0.0, 1.0) * min(shadow, 1.0);
  shadowedLight += amount;
  blockedLight += amount * (1.0 - lightVisibility(shadow, toLight));
  return vec3(0.0);
}

// The share of the environment that is hidden. The map covers only a part of one plane.
float contactShadow() {
  vec3 inMap = (contact.toMap * vec4(v_position, 1.0)).xyz;
  bool isOnMap = max(abs(inMap.x), abs(inMap.y)) < 1.0 && abs(inMap.z - contact.planeDepth) < contact.tolerance;
  bool receives = fract(0.5 * v_instance.y) > 0.0;
  return isOnMap && receives ? textureLod(contactMap, vec2(0.5, -0.5) * inMap.xy + 0.5, 0.0).r : 0.0;
}

void showShadow() {
  float passed = (1.0 - blockedLight / max(shadowedLight, 1e-20)) * (1.0 - material_contact() * contactShadow());
  displayColor += surfaceColor.rgb;
  color = vec4(0.0, 0.0, 0.0, surfaceColor.a * (1.0 - passed));
}
