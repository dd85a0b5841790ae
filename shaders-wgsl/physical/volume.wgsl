// KHR_materials_volume, for both kinds of transmission. A thickness of 0 is a thin wall.
var<private> volumeThickness: f32;

fn applyVolumeFactors() {
  volumeThickness = material_thickness();
}

fn applyThicknessMap(texel: vec4f) {
  volumeThickness *= texel.g;
}

// glTF's index of 0 stands for an infinite one.
fn inverseIor() -> f32 {
  return select(0.0, 1.0 / max(material_ior(), 1.0), material_ior() > 0.0);
}

// The way in the world that the ray from the eye takes through the volume. Thickness is in the mesh's own units.
fn pathThrough(eta: f32) -> vec3f {
  return refract(-toEye, surfaceNormal, eta) * volumeThickness * v_scale;
}

// Beer's law: the fraction of light that is left after that path.
fn attenuation() -> vec3f {
  let depth = length(pathThrough(inverseIor())) / material_attenuationDistance();
  return exp(depth * log(max(material_attenuationColor(), vec3f(1e-30))));
}

// Light from behind crosses the surface at the angle of its mirror image, which is what decides the reflectance.
fn mirrorFresnelAngle() {
  if (dot(surfaceNormal, lightDirection) >= 0.0) { return; }
  let halfway = normalize(reflect(lightDirection, surfaceNormal) + toEye);
  dielectricFresnel = specularWeight * mix(dielectricF0, vec3f(1.0), fresnelWeight(dot(toEye, halfway)));
}
