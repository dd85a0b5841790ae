// KHR_materials_sheen.
var<private> sheenColor: vec3f;
var<private> sheenRoughness: f32;
// The fraction of uniform light that the sheen reflects.
var<private> sheenAlbedo: vec3f;

fn applySheenFactors() {
  sheenColor = material_sheenColor();
  sheenRoughness = material_sheenRoughness();
}

fn applySheenColorMap(texel: vec4f) {
  sheenColor *= texel.rgb;
}

fn applySheenRoughnessMap(texel: vec4f) {
  sheenRoughness *= texel.a;
}

fn underSheen(base: vec3f, sheen: vec3f) -> vec3f {
  return sheen + base * (1.0 - min(largest(sheenAlbedo), 1.0));
}

// The albedo is a fit to the integral of the BRDF, good to 0.03.
fn prepareSheen() {
  let nv = max(facing(surfaceNormal), 1e-4);
  sheenRoughness = max(sheenRoughness, 0.1);
  let fall = pow(nv, 0.947) * (1.186 / sheenRoughness - 0.059) + 0.266 * nv * nv / sheenRoughness;
  sheenAlbedo = sheenColor * min((0.126 + 0.101 * sheenRoughness + 0.332 / sheenRoughness) * exp(-fall), 1.0);
  layeredAlbedo = underSheen(layeredAlbedo, sheenAlbedo);
  baseVisibility *= 1.0 - min(largest(sheenAlbedo), 1.0);
}

fn lightSheen() {
  let nl = saturate(dot(surfaceNormal, lightDirection));
  let nv = facing(surfaceNormal);
  let nh = saturate(dot(surfaceNormal, normalize(lightDirection + toEye)));
  let power = pow(sheenRoughness, -2.0);
  let distribution = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  reflected = underSheen(reflected, sheenColor * nl * distribution / max(4.0 * (nl + nv - nl * nv), 1e-4));
}

fn gatherSheen() {
  reflected = underSheen(reflected, sheenAlbedo * scatteredLight);
}
