void applySheenColorMap(vec4 texel) {
  sheenColor *= texel.rgb;
}

void applySheenRoughnessMap(vec4 texel) {
  sheenRoughness *= texel.a;
}

void applySpecularColorMap(vec4 texel) {
  dielectricF0 *= texel.rgb;
}

void applySpecularMap(vec4 texel) {
  specularWeight *= texel.a;
}
