// Where the map that is being applied was sampled.
vec2 mapUv;

// The last number of the first row picks the set of UVs.
vec2 transformUv(mat2x4 transform) {
  return vec4(mix(v_uvs.xy, v_uvs.zw, transform[0].w), 1.0, 0.0) * transform;
}

void applyColorMap(vec4 texel) {
  // A map that blends was premultiplied before it was filtered.
  surfaceColor *= vec4(texel.rgb / (BLENDS ? max(texel.a, 0.0001) : 1.0), texel.a);
}
