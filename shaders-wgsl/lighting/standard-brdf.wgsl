// Every BRDF declares these five names, which the steps of lighting use.

// The dielectric's reflectance at normal incidence, and the weight of its specular layer.
const dielectricF0 = vec3f(0.04);
const specularWeight = 1.0;

// The fraction of uniform light that a sheen reflects.
fn sheenReflectance() -> vec3f {
  return vec3f(0.0);
}

// The fraction of light that passes through the sheen to the base.
fn baseWeight() -> f32 {
  return 1.0;
}

// The fraction of the light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
fn evaluateBrdf(toLight: vec3f) -> vec3f {
  let halfway = normalize(toLight + toEye);
  let nl = saturate(dot(surfaceNormal, toLight));
  let nv = abs(dot(surfaceNormal, toEye));
  let nh = saturate(dot(surfaceNormal, halfway));
  let lobe = specularLobe(nl, nv, nh);
  let grazing = fresnelWeight(halfway);
  let dielectric = mix(surfaceColor.rgb / PI, vec3f(lobe), mix(dielectricF0.r, 1.0, grazing));
  let metal = lobe * mix(surfaceColor.rgb, vec3f(1.0), grazing);
  return nl * mix(dielectric, metal, surfaceMetallic);
}
