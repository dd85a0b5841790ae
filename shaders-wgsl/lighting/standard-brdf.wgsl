// Every BRDF declares these two functions, which the steps of lighting use.

// What the surface shows under an ambient light of 1.
fn ambientAlbedo() -> vec3f {
  return surfaceColor.rgb;
}

// The fraction of the light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
fn evaluateBrdf(toLight: vec3f) -> vec3f {
  let lobe = specularLobe(surfaceNormal, alphaOf(surfaceRoughness), toLight);
  let grazing = fresnelWeight(dot(toEye, normalize(toLight + toEye)));
  let diffuse = surfaceColor.rgb * saturate(dot(surfaceNormal, toLight)) / PI;
  let dielectric = mix(diffuse, vec3f(lobe), mix(DIELECTRIC_F0, 1.0, grazing));
  return mix(dielectric, lobe * mix(surfaceColor.rgb, vec3f(1.0), grazing), surfaceMetallic);
}
