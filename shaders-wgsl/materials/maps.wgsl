// Where the map that is being applied was sampled.
var<private> mapUv: vec2f;

// The last number of the first row picks the set of UVs.
fn transformUv(transform: mat2x4f) -> vec2f {
  return vec4f(mix(v_uvs.xy, v_uvs.zw, transform[0].w), 1.0, 0.0) * transform;
}

fn applyColorMap(texel: vec4f) {
  // A map that blends was premultiplied before it was filtered.
  surfaceColor *= vec4f(texel.rgb / (select(1.0, max(texel.a, 0.0001), BLENDS)), texel.a);
}
