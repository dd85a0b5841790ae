// KHR_materials_volume, for both kinds of transmission. A thickness of 0 is a thin wall.
float volumeThickness;

void applyVolumeFactors() {
  volumeThickness = material_thickness();
}

void applyThicknessMap(vec4 texel) {
  volumeThickness *= texel.g;
}

// glTF's index of 0 stands for an infinite one.
float inverseIor() {
  return material_ior() > 0.0 ? 1.0 / max(material_ior(), 1.0) : 0.0;
}

// The way in the world that the ray from the eye takes through the volume. Thickness is in the mesh's own units.
vec3 pathThrough(float eta) {
  return refract(-toEye, surfaceNormal, eta) * volumeThickness * v_scale;
}

// Beer's law: the fraction of light that is left after that path.
vec3 attenuation() {
  float depth = length(pathThrough(inverseIor())) / material_attenuationDistance();
  return exp(depth * log(max(material_attenuationColor(), vec3(1e-30))));
}

// Light from behind crosses the surface at the angle of its mirror image, which is what decides the reflectance.
void mirrorFresnelAngle() {
  if (dot(surfaceNormal, lightDirection) >= 0.0) { return; }
  vec3 halfway = normalize(reflect(lightDirection, surfaceNormal) + toEye);
  dielectricFresnel = specularWeight * mix(dielectricF0, vec3(1.0), fresnelWeight(dot(toEye, halfway)));
}
