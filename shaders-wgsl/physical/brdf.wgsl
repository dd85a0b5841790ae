// The BRDF of KHR_materials_specular under the sheen of KHR_materials_sheen. It declares the same five names as
// lighting/standard-brdf, which explains them.
var<private> dielectricF0: vec3f;
var<private> specularWeight: f32;
var<private> sheenColor: vec3f;
var<private> sheenRoughness: f32;

fn applyPhysicalFactors() {
  let ratio = (material_ior() - 1.0) / (material_ior() + 1.0);
  dielectricF0 = ratio * ratio * material_specularColor();
  specularWeight = material_specular();
  sheenColor = material_sheenColor();
  sheenRoughness = material_sheenRoughness();
}

// The fraction of uniform light that a white sheen reflects. It is a fit to the integral of the BRDF, good to 0.03.
fn sheenAlbedo() -> f32 {
  let nv = max(abs(dot(surfaceNormal, toEye)), 1e-4);
  let roughness = max(sheenRoughness, 0.1);
  let fall = pow(nv, 0.947) * (1.186 / roughness - 0.059) + 0.266 * nv * nv / roughness;
  return min((0.126 + 0.101 * roughness + 0.332 / roughness) * exp(-fall), 1.0);
}

fn sheenReflectance() -> vec3f {
  return sheenColor * sheenAlbedo();
}

fn baseWeight() -> f32 {
  return 1.0 - min(max(sheenColor.r, max(sheenColor.g, sheenColor.b)) * sheenAlbedo(), 1.0);
}

fn evaluateBrdf(toLight: vec3f) -> vec3f {
  let halfway = normalize(toLight + toEye);
  let nl = saturate(dot(surfaceNormal, toLight));
  let nv = abs(dot(surfaceNormal, toEye));
  let nh = saturate(dot(surfaceNormal, halfway));
  let lobe = specularLobe(nl, nv, nh);
  let grazing = fresnelWeight(halfway);
  let fresnel = specularWeight * mix(saturate(dielectricF0), vec3f(1.0), grazing);
  let dielectric = (1.0 - max(fresnel.r, max(fresnel.g, fresnel.b))) * surfaceColor.rgb / PI + fresnel * lobe;
  let metal = lobe * mix(surfaceColor.rgb, vec3f(1.0), grazing);

  let power = pow(max(sheenRoughness, 0.1), -2.0);
  let distribution = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  let sheen = sheenColor * distribution / max(4.0 * (nl + nv - nl * nv), 1e-4);
  return nl * (sheen + baseWeight() * mix(dielectric, metal, surfaceMetallic));
}
