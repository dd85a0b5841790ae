// KHR_materials_iridescence: Belcour and Barla's model of a thin film.
float filmWeight;
// In nanometres.
float filmThickness;
// What the film reflects over a dielectric and over a metal.
vec3 dielectricFilm;
vec3 metalFilm;

void applyIridescenceFactors() {
  filmWeight = material_iridescence();
  filmThickness = material_iridescenceThicknessMaximum();
}

void applyIridescenceMap(vec4 texel) {
  filmWeight *= texel.r;
}

void applyIridescenceThicknessMap(vec4 texel) {
  filmThickness = mix(material_iridescenceThicknessMinimum(), filmThickness, texel.g);
}

// The eye's response, in linear RGB, to interference at a path difference in nanometres. The CIE curves are fitted by
// four Gaussians in frequency, whose Fourier transforms are summed here. The fourth is the second peak of X.
vec3 interferenceColor(float difference, vec3 shift) {
  float phase = 2.0 * PI * difference;
  vec4 height = vec4(0.846592, 1.000224, 1.001123, 0.153869);
  vec4 centre = vec4(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
  vec4 variance = vec4(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
  vec4 peaks = height * cos(centre * phase + shift.xyzx) * exp(-variance * phase * phase);
  vec3 xyz = peaks.xyz + vec3(peaks.w, 0.0, 0.0);
  return mat3(3.240454, -0.969266, 0.055643, -1.537139, 1.876011, -0.204026, -0.498531, 0.041556, 1.057225) * xyz;
}

vec3 filmReflectance(vec3 baseF0) {
  float ior = mix(1.0, material_iridescenceIor(), smoothstep(0.0, 0.03, filmThickness));
  float outside = facing(surfaceNormal);
  float inside = sqrt(max(1.0 - (1.0 - outside * outside) / (ior * ior), 0.0));
  float topRatio = (ior - 1.0) / (ior + 1.0);
  float top = mix(topRatio * topRatio, 1.0, fresnelWeight(outside));

  vec3 root = sqrt(clamp(baseF0, vec3(0.0), vec3(0.9999)));
  vec3 baseIor = (1.0 + root) / (1.0 - root);
  vec3 bottomRatio = (baseIor - ior) / (baseIor + ior);
  vec3 bottom = mix(bottomRatio * bottomRatio, vec3(1.0), fresnelWeight(inside));

  // Light turns by half a wave where it is reflected by a less dense medium.
  vec3 shift = PI * (2.0 - step(vec3(ior), baseIor));
  float difference = 2.0 * ior * filmThickness * inside;
  vec3 roundTrip = clamp(top * bottom, vec3(1e-5), vec3(0.9999));
  vec3 returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);
  vec3 first = (returned - (1.0 - top)) * sqrt(roundTrip);
  vec3 second = first * sqrt(roundTrip);
  vec3 waves = first * interferenceColor(difference, shift) + second * interferenceColor(2.0 * difference, 2.0 * shift);
  return max(top + returned + 2.0 * waves, vec3(0.0));
}

void prepareIridescence() {
  if (filmThickness == 0.0) { filmWeight = 0.0; }
  dielectricFilm = filmReflectance(specularWeight * dielectricF0);
  metalFilm = filmReflectance(surfaceColor.rgb);
  eyeFresnel = mix(eyeFresnel, dielectricFilm, filmWeight);
}

void applyFilm() {
  dielectricFresnel = mix(dielectricFresnel, dielectricFilm * mirrorFresnel, filmWeight);
  metalFresnel = mix(metalFresnel, metalFilm * mirrorFresnel, filmWeight);
}
