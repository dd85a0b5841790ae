// KHR_materials_diffuse_transmission.
var<private> translucency: f32;
var<private> translucentColor: vec3f;

fn applyDiffuseTransmissionFactors() {
  translucency = material_diffuseTransmission();
  translucentColor = material_diffuseTransmissionColor();
}

fn applyDiffuseTransmissionMap(texel: vec4f) {
  translucency *= texel.a;
}

fn applyDiffuseTransmissionColorMap(texel: vec4f) {
  translucentColor *= texel.rgb;
}

fn prepareDiffuseTransmission() {
  translucentColor *= attenuation();
  layeredAlbedo = mix(layeredAlbedo, translucentColor, translucency * (1.0 - surfaceMetallic));
}

fn lightDiffuseTransmission() {
  let fromBehind = saturate(-dot(surfaceNormal, lightDirection));
  bodyLight = mix(bodyLight, translucentColor * fromBehind / PI, translucency);
}

fn gatherDiffuseTransmission() {
  bodyLight = mix(bodyLight, translucentColor * diffuseLightAt(-surfaceNormal) * surfaceOcclusion, translucency);
}
