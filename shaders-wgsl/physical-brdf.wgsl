const PI = 3.14159265;

// The share of even light that a white sheen reflects: a fit to the sum of its BRDF, good to 0.03.
fn sheenAlbedo() -> f32 {
  let nv = max(abs(dot(surface.normal, toEye)), 1e-4);
  let roughness = max(coating.sheenRoughness, 0.1);
  let fall = pow(nv, 0.947) * (1.186 / roughness - 0.059) + 0.266 * nv * nv / roughness;
  return min((0.126 + 0.101 * roughness + 0.332 / roughness) * exp(-fall), 1.0);
}

fn underSheen() -> f32 {
  return 1.0 - min(max(coating.sheenColor.r, max(coating.sheenColor.g, coating.sheenColor.b)) * sheenAlbedo(), 1.0);
}

// In place of brdf's: the same lobes as KHR_materials_specular weighs them, under the sheen of KHR_materials_sheen.
fn reflected(toLight: vec3f) -> vec3f {
  let halfway = normalize(toLight + toEye);
  let nl = saturate(dot(surface.normal, toLight));
  let nv = abs(dot(surface.normal, toEye));
  let nh = saturate(dot(surface.normal, halfway));
  let alpha2 = pow(max(surface.roughness, 0.05), 4.0);
  let spread = nh * nh * (alpha2 - 1.0) + 1.0;
  let masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  let lobe = alpha2 / (PI * spread * spread * masking);
  let grazing = pow(1.0 - saturate(dot(toEye, halfway)), 5.0);
  let fresnel = coating.specular * mix(saturate(coating.headOn), vec3f(1.0), grazing);
  let dielectric = (1.0 - max(fresnel.r, max(fresnel.g, fresnel.b))) * surface.color.rgb / PI + fresnel * lobe;
  let metal = lobe * mix(surface.color.rgb, vec3f(1.0), grazing);

  let power = pow(max(coating.sheenRoughness, 0.1), -2.0);
  let fibres = (2.0 + power) * pow(max(1.0 - nh * nh, 1e-9), 0.5 * power) / (2.0 * PI);
  let sheen = coating.sheenColor * fibres / max(4.0 * (nl + nv - nl * nv), 1e-4);
  return nl * (sheen + underSheen() * mix(dielectric, metal, surface.metallic));
}

// Ambient light has lit the base colour alone.
fn applyAmbientSheen() {
  let change = coating.sheenColor * sheenAlbedo() + (underSheen() - 1.0) * surface.color.rgb;
  color += vec4f(lights.ambient * surface.occlusion * change, 0.0);
}
