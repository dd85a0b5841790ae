// KHR_materials_iridescence: Belcour and Barla's model of a thin film.
var<private> filmWeight: f32;
// In nanometres.
var<private> filmThickness: f32;
// What the film reflects over a dielectric and over a metal.
var<private> dielectricFilm: vec3f;
var<private> metalFilm: vec3f;

fn applyIridescenceFactors() {
  filmWeight = material_iridescence();
  filmThickness = material_iridescenceThicknessMaximum();
}

fn applyIridescenceMap(texel: vec4f) {
  filmWeight *= texel.r;
}

fn applyIridescenceThicknessMap(texel: vec4f) {
  filmThickness = mix(material_iridescenceThicknessMinimum(), filmThickness, texel.g);
}

// The eye's response, in linear RGB, to interference at a path difference in nanometres. The CIE curves are fitted by
// four Gaussians in frequency, whose Fourier transforms are summed here. The fourth is the second peak of X.
fn interferenceColor(difference: f32, shift: vec3f) -> vec3f {
  let phase = 2.0 * PI * difference;
  let height = vec4f(0.846592, 1.000224, 1.001123, 0.153869);
  let centre = vec4f(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
  let variance = vec4f(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
  let peaks = height * cos(centre * phase + shift.xyzx) * exp(-variance * phase * phase);
  let xyz = peaks.xyz + vec3f(peaks.w, 0.0, 0.0);
  return mat3x3f(3.240454, -0.969266, 0.055643, -1.537139, 1.876011, -0.204026, -0.498531, 0.041556, 1.057225) * xyz;
}

fn filmReflectance(baseF0: vec3f) -> vec3f {
  let ior = mix(1.0, material_iridescenceIor(), smoothstep(0.0, 0.03, filmThickness));
  let outside = facing(surfaceNormal);
  let inside = sqrt(max(1.0 - (1.0 - outside * outside) / (ior * ior), 0.0));
  let topRatio = (ior - 1.0) / (ior + 1.0);
  let top = mix(topRatio * topRatio, 1.0, fresnelWeight(outside));

  let root = sqrt(clamp(baseF0, vec3f(0.0), vec3f(0.9999)));
  let baseIor = (1.0 + root) / (1.0 - root);
  let bottomRatio = (baseIor - ior) / (baseIor + ior);
  let bottom = mix(bottomRatio * bottomRatio, vec3f(1.0), fresnelWeight(inside));

  // Light turns by half a wave where it is reflected by a less dense medium.
  let shift = PI * (2.0 - step(vec3f(ior), baseIor));
  let difference = 2.0 * ior * filmThickness * inside;
  let roundTrip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
  let returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);
  let first = (returned - (1.0 - top)) * sqrt(roundTrip);
  let second = first * sqrt(roundTrip);
  let waves = first * interferenceColor(difference, shift) + second * interferenceColor(2.0 * difference, 2.0 * shift);
  return max(top + returned + 2.0 * waves, vec3f(0.0));
}

fn prepareIridescence() {
  if (filmThickness == 0.0) { filmWeight = 0.0; }
  dielectricFilm = filmReflectance(specularWeight * dielectricF0);
  metalFilm = filmReflectance(surfaceColor.rgb);
  eyeFresnel = mix(eyeFresnel, dielectricFilm, filmWeight);
}

fn applyFilm() {
  dielectricFresnel = mix(dielectricFresnel, dielectricFilm * mirrorFresnel, filmWeight);
  metalFresnel = mix(metalFresnel, metalFilm * mirrorFresnel, filmWeight);
}
