const PI = 3.14159265;
// What a dielectric with an index of refraction of 1.5 reflects at normal incidence.
const DIELECTRIC_F0 = 0.04;

// The cosine of the angle from which a surface with this normal is seen.
fn facing(normal: vec3f) -> f32 {
  return min(abs(dot(normal, toEye)), 1.0);
}

// The square of the roughness. Lights have no size, so on a perfect mirror their highlights would miss every pixel.
fn alphaOf(roughness: f32) -> f32 {
  return max(roughness * roughness, 0.0025);
}

// The GGX distribution times Smith's visibility term, times the cosine of the light.
fn specularLobe(normal: vec3f, alpha: f32, toLight: vec3f) -> f32 {
  let nl = saturate(dot(normal, toLight));
  let nv = facing(normal);
  let nh = saturate(dot(normal, normalize(toLight + toEye)));
  let alpha2 = alpha * alpha;
  let spread = nh * nh * (alpha2 - 1.0) + 1.0;
  let masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  return nl * alpha2 / (PI * spread * spread * masking);
}

// Schlick's weight of the reflectance at a grazing angle.
fn fresnelWeight(cosine: f32) -> f32 {
  return pow(1.0 - saturate(cosine), 5.0);
}
