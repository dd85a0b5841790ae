// KHR_materials_anisotropy.
var<private> stretch: f32;
// The direction in which highlights are stretched, and the one across it.
var<private> alongGrain: vec3f;
var<private> acrossGrain: vec3f;
// The former before it is rotated, on the tangents of these UVs.
var<private> grain: vec2f;
var<private> grainUv: vec2f;

fn applyAnisotropyFactors() {
  stretch = material_anisotropy();
  grain = vec2f(1.0, 0.0);
  grainUv = v_uvs.xy;
}

fn applyAnisotropyMap(texel: vec4f) {
  grain = texel.rg * 2.0 - 1.0;
  grainUv = mapUv;
  stretch *= texel.b;
}

// The small offset gives a direction to a mesh that has neither tangents nor UVs.
fn prepareAnisotropy() {
  let angle = material_anisotropyRotation();
  let turned = grain * cos(angle) + vec2f(-grain.y, grain.x) * sin(angle);
  let direction = tangentsOf(surfaceNormal, grainUv) * turned + vec3f(1e-6, 1e-9, 1e-12);
  acrossGrain = normalize(cross(surfaceNormal, direction));
  alongGrain = cross(acrossGrain, surfaceNormal);
}

fn lightAnisotropy() {
  let across = alphaOf(surfaceRoughness);
  let along = mix(across, 1.0, stretch * stretch);
  let frame = mat3x3f(alongGrain, acrossGrain, surfaceNormal);
  let light = lightDirection * frame;
  let eye = abs(toEye * frame);
  let halfway = normalize(lightDirection + toEye) * frame;

  let slope = halfway / vec3f(along, across, 1.0);
  let distribution = 1.0 / (PI * along * across * dot(slope, slope) * dot(slope, slope));
  let nl = saturate(light.z);
  let scale = vec3f(along, across, 1.0);
  let masking = nl * length(eye * scale) + eye.z * length(light * scale);
  specularLight = vec3f(nl * distribution * min(0.5 / max(masking, 1e-9), 1.0));
}

// One lookup can't be stretched. The normal is bent towards the eye along the grain, which draws reflections out.
fn gatherAnisotropy() {
  let towardsEye = cross(cross(acrossGrain, toEye), acrossGrain);
  let kept = pow(1.0 - stretch * (1.0 - surfaceRoughness), 4.0);
  specularLight = specularLightAt(normalize(mix(towardsEye, surfaceNormal, kept) + 1e-6 * toEye), surfaceRoughness);
}
