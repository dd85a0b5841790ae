const PI = 3.14159265;

// The share of light from `toLight` that reaches the eye: the BRDF of glTF's appendix B, times the cosine.
fn reflected(toLight: vec3f) -> vec3f {
  let halfway = normalize(toLight + toEye);
  let nl = saturate(dot(surface.normal, toLight));
  let nv = abs(dot(surface.normal, toEye));
  let nh = saturate(dot(surface.normal, halfway));
  // A perfect mirror would show a light of no size in no pixel.
  let roughness = max(surface.roughness, 0.05);
  let alpha2 = roughness * roughness * roughness * roughness;
  let spread = nh * nh * (alpha2 - 1.0) + 1.0;
  let masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  let specular = alpha2 / (PI * spread * spread * masking);
  let grazing = pow(1.0 - saturate(dot(toEye, halfway)), 5.0);
  let dielectric = mix(surface.color.rgb / PI, vec3f(specular), mix(0.04, 1.0, grazing));
  let metal = specular * mix(surface.color.rgb, vec3f(1.0), grazing);
  return nl * mix(dielectric, metal, surface.metallic);
}
