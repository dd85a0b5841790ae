// The light that has shadows and falls on the surface, and how much of it is blocked.
var<private> shadowedLight: f32;
var<private> blockedLight: f32;

fn shadeLight(toLight: vec3f, light: vec3f, shadow: f32) -> vec3f {
  let amount = dot(light, vec3f(0.2126, 0.7152, 0.0722)) * saturate(dot(surfaceNormal, toLight)) * min(shadow, 1.0);
  shadowedLight += amount;
  blockedLight += amount * (1.0 - lightVisibility(shadow, toLight));
  return vec3f(0.0);
}

// The share of the environment that is hidden. The map covers only a part of one plane.
fn contactShadow() -> f32 {
  let inMap = (contact.toMap * vec4f(v_position, 1.0)).xyz;
  let isOnMap = max(abs(inMap.x), abs(inMap.y)) < 1.0 && abs(inMap.z - contact.planeDepth) < contact.tolerance;
  let receives = fract(0.5 * v_instance.y) > 0.0;
  return select(0.0, textureSampleLevel(contactMap, contactMapSampler, vec2f(0.5, -0.5) * inMap.xy + 0.5, 0.0).r, isOnMap && receives);
}

fn showShadow() {
  let passed = (1.0 - blockedLight / max(shadowedLight, 1e-20)) * (1.0 - material_contact() * contactShadow());
  displayColor += surfaceColor.rgb;
  color = vec4f(0.0, 0.0, 0.0, surfaceColor.a * (1.0 - passed));
}
