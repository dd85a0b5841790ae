fn applySheenColorMap(texel: vec4f) {
  sheenColor *= texel.rgb;
}

fn applySheenRoughnessMap(texel: vec4f) {
  sheenRoughness *= texel.a;
}

fn applySpecularColorMap(texel: vec4f) {
  dielectricF0 *= texel.rgb;
}

fn applySpecularMap(texel: vec4f) {
  specularWeight *= texel.a;
}
