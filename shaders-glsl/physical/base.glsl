// The BRDF of KHR_materials_specular, in parts that layers alter. physical-shader.ts gives the order of the calls.

// The dielectric's reflectance at normal incidence, and the weight of its specular layer.
vec3 dielectricF0;
float specularWeight;

// These are the same for all light. The first is the dielectric's reflectance towards the eye, and the second the
// fraction of the base's light that the layers over it let through.
vec3 eyeFresnel;
float baseVisibility;
vec3 layeredAlbedo;

// The parts of what the surface reflects: of one light, from `lightDirection`, or of the whole environment.
vec3 lightDirection;
// The light that leaves a dielectric's body, and the light that the specular lobe gathers.
vec3 bodyLight;
vec3 specularLight;
// The fractions of the latter that a dielectric, a metal and a perfect mirror reflect.
vec3 dielectricFresnel;
vec3 metalFresnel;
float mirrorFresnel;
// The light that bounces between facets, and the fractions of it that leave.
vec3 scatteredLight;
vec3 dielectricScatter;
vec3 metalScatter;
vec3 reflected;

float largest(vec3 rgb) {
  return max(rgb.r, max(rgb.g, rgb.b));
}

void applyPhysicalFactors() {
  float ratio = (material_ior() - 1.0) / (material_ior() + 1.0);
  dielectricF0 = ratio * ratio * material_specularColor();
  specularWeight = material_specular();
}

void applySpecularColorMap(vec4 texel) {
  dielectricF0 *= texel.rgb;
}

void applySpecularMap(vec4 texel) {
  specularWeight *= texel.a;
}

void applyGlossinessMap(vec4 texel) {
  surfaceRoughness = 1.0 - (1.0 - surfaceRoughness) * texel.a;
}

// A rough surface has few facets that are seen edge-on, so it reflects less at a slant.
void prepareBase() {
  dielectricF0 = clamp(dielectricF0, 0.0, 1.0);
  vec3 grazing = max(vec3(1.0 - surfaceRoughness), dielectricF0);
  eyeFresnel = specularWeight * mix(dielectricF0, grazing, fresnelWeight(facing(surfaceNormal)));
  baseVisibility = 1.0;
  layeredAlbedo = surfaceColor.rgb;
  // A specular-glossiness metal has its colour in its reflectance alone, and would be black under ambient light.
  if (material_ior() == 0.0) {
    layeredAlbedo = specularWeight * dielectricF0 + layeredAlbedo * (1.0 - specularWeight * largest(dielectricF0));
  }
}

vec3 ambientAlbedo() {
  return layeredAlbedo;
}

// A light that is exactly opposite the eye has no halfway vector. The small offset gives it one.
void beginLight(vec3 toLight) {
  lightDirection = toLight + 1e-6 * surfaceNormal;
}

void lightBase() {
  float grazing = fresnelWeight(dot(toEye, normalize(lightDirection + toEye)));
  bodyLight = surfaceColor.rgb * clamp(dot(surfaceNormal, lightDirection), 0.0, 1.0) / PI;
  specularLight = vec3(specularLobe(surfaceNormal, alphaOf(surfaceRoughness), lightDirection));
  dielectricFresnel = specularWeight * mix(dielectricF0, vec3(1.0), grazing);
  metalFresnel = mix(surfaceColor.rgb, vec3(1.0), grazing);
  mirrorFresnel = 1.0;
  scatteredLight = vec3(0.0);
  dielectricScatter = vec3(0.0);
  metalScatter = vec3(0.0);
}

void gatherBase() {
  vec2 sums = reflectanceSums(surfaceNormal, surfaceRoughness);
  vec3 metal = clamp(surfaceColor.rgb, 0.0, 1.0);
  scatteredLight = diffuseLightAt(surfaceNormal) * surfaceOcclusion;
  bodyLight = surfaceColor.rgb * scatteredLight;
  specularLight = specularLightAt(surfaceNormal, surfaceRoughness);
  dielectricFresnel = specularWeight * (dielectricF0 * sums.x + sums.y);
  metalFresnel = metal * sums.x + sums.y;
  mirrorFresnel = sums.x + sums.y;
  dielectricScatter = specularWeight * multipleScattering(dielectricF0, sums);
  metalScatter = multipleScattering(metal, sums);
}

void combineBase() {
  vec3 body = bodyLight * (1.0 - largest(dielectricFresnel + dielectricScatter));
  vec3 dielectric = body + dielectricFresnel * specularLight + dielectricScatter * scatteredLight;
  reflected = mix(dielectric, metalFresnel * specularLight + metalScatter * scatteredLight, surfaceMetallic);
}

void addReflected() {
  color += vec4(reflected, 0.0);
}
