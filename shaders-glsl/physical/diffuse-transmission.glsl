// KHR_materials_diffuse_transmission.
float translucency;
vec3 translucentColor;

void applyDiffuseTransmissionFactors() {
  translucency = material_diffuseTransmission();
  translucentColor = material_diffuseTransmissionColor();
}

void applyDiffuseTransmissionMap(vec4 texel) {
  translucency *= texel.a;
}

void applyDiffuseTransmissionColorMap(vec4 texel) {
  translucentColor *= texel.rgb;
}

void prepareDiffuseTransmission() {
  translucentColor *= attenuation();
  layeredAlbedo = mix(layeredAlbedo, translucentColor, translucency * (1.0 - surfaceMetallic));
}

void lightDiffuseTransmission() {
  float fromBehind = clamp(-dot(surfaceNormal, lightDirection), 0.0, 1.0);
  bodyLight = mix(bodyLight, translucentColor * fromBehind / PI, translucency);
}

void gatherDiffuseTransmission() {
  bodyLight = mix(bodyLight, translucentColor * diffuseLightAt(-surfaceNormal) * surfaceOcclusion, translucency);
}
