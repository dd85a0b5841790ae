const PI = 3.14159265;

// The GGX distribution times Smith's visibility term. The arguments are cosines with the surface's normal: those of the
// light, the eye and the halfway vector.
fn specularLobe(nl: f32, nv: f32, nh: f32) -> f32 {
  // Lights have no size, so on a perfect mirror their highlights would miss every pixel.
  let roughness = max(surfaceRoughness, 0.05);
  let alpha2 = roughness * roughness * roughness * roughness;
  let spread = nh * nh * (alpha2 - 1.0) + 1.0;
  let masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
  return alpha2 / (PI * spread * spread * masking);
}

// Schlick's weight of the reflectance at a grazing angle.
fn fresnelWeight(halfway: vec3f) -> f32 {
  return pow(1.0 - saturate(dot(toEye, halfway)), 5.0);
}
