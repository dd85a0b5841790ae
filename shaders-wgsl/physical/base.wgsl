// The BRDF of KHR_materials_specular, in parts that layers alter. physical-shader.ts gives the order of the calls.

// The dielectric's reflectance at normal incidence, and the weight of its specular layer.
var<private> dielectricF0: vec3f;
var<private> specularWeight: f32;

// These are the same for all light. The first is the dielectric's reflectance towards the eye, and the second the
// fraction of the base's light that the layers over it let through.
var<private> eyeFresnel: vec3f;
var<private> baseVisibility: f32;
var<private> layeredAlbedo: vec3f;

// The parts of what the surface reflects: of one light, from `lightDirection`, or of the whole environment.
var<private> lightDirection: vec3f;
// The light that leaves a dielectric's body, and the light that the specular lobe gathers.
var<private> bodyLight: vec3f;
var<private> specularLight: vec3f;
// The fractions of the latter that a dielectric, a metal and a perfect mirror reflect.
var<private> dielectricFresnel: vec3f;
var<private> metalFresnel: vec3f;
var<private> mirrorFresnel: f32;
// The light that bounces between facets, and the fractions of it that leave.
var<private> scatteredLight: vec3f;
var<private> dielectricScatter: vec3f;
var<private> metalScatter: vec3f;
var<private> reflected: vec3f;

fn largest(rgb: vec3f) -> f32 {
  return max(rgb.r, max(rgb.g, rgb.b));
}

fn applyPhysicalFactors() {
  let ratio = (material_ior() - 1.0) / (material_ior() + 1.0);
  dielectricF0 = ratio * ratio * material_specularColor();
  specularWeight = material_specular();
}

fn applySpecularColorMap(texel: vec4f) {
  dielectricF0 *= texel.rgb;
}

fn applySpecularMap(texel: vec4f) {
  specularWeight *= texel.a;
}

fn applyGlossinessMap(texel: vec4f) {
  surfaceRoughness = 1.0 - (1.0 - surfaceRoughness) * texel.a;
}

// A rough surface has few facets that are seen edge-on, so it reflects less at a slant.
fn prepareBase() {
  dielectricF0 = saturate(dielectricF0);
  let grazing = max(vec3f(1.0 - surfaceRoughness), dielectricF0);
  eyeFresnel = specularWeight * mix(dielectricF0, grazing, fresnelWeight(facing(surfaceNormal)));
  baseVisibility = 1.0;
  layeredAlbedo = surfaceColor.rgb;
  // A specular-glossiness metal has its colour in its reflectance alone, and would be black under ambient light.
  if (material_ior() == 0.0) {
    layeredAlbedo = specularWeight * dielectricF0 + layeredAlbedo * (1.0 - specularWeight * largest(dielectricF0));
  }
}

fn ambientAlbedo() -> vec3f {
  return layeredAlbedo;
}

// A light that is exactly opposite the eye has no halfway vector. The small offset gives it one.
fn beginLight(toLight: vec3f) {
  lightDirection = toLight + 1e-6 * surfaceNormal;
}

fn lightBase() {
  let grazing = fresnelWeight(dot(toEye, normalize(lightDirection + toEye)));
  bodyLight = surfaceColor.rgb * saturate(dot(surfaceNormal, lightDirection)) / PI;
  specularLight = vec3f(specularLobe(surfaceNormal, alphaOf(surfaceRoughness), lightDirection));
  dielectricFresnel = specularWeight * mix(dielectricF0, vec3f(1.0), grazing);
  metalFresnel = mix(surfaceColor.rgb, vec3f(1.0), grazing);
  mirrorFresnel = 1.0;
  scatteredLight = vec3f(0.0);
  dielectricScatter = vec3f(0.0);
  metalScatter = vec3f(0.0);
}

fn gatherBase() {
  let sums = reflectanceSums(surfaceNormal, surfaceRoughness);
  let metal = saturate(surfaceColor.rgb);
  scatteredLight = diffuseLightAt(surfaceNormal) * surfaceOcclusion;
  bodyLight = surfaceColor.rgb * scatteredLight;
  specularLight = specularLightAt(surfaceNormal, surfaceRoughness);
  dielectricFresnel = specularWeight * (dielectricF0 * sums.x + sums.y);
  metalFresnel = metal * sums.x + sums.y;
  mirrorFresnel = sums.x + sums.y;
  dielectricScatter = specularWeight * multipleScattering(dielectricF0, sums);
  metalScatter = multipleScattering(metal, sums);
}

fn combineBase() {
  let body = bodyLight * (1.0 - largest(dielectricFresnel + dielectricScatter));
  let dielectric = body + dielectricFresnel * specularLight + dielectricScatter * scatteredLight;
  reflected = mix(dielectric, metalFresnel * specularLight + metalScatter * scatteredLight, surfaceMetallic);
}

fn addReflected() {
  color += vec4f(reflected, 0.0);
}
