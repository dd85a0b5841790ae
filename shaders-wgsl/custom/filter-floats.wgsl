// These do a sampler's work on a texture of one level. `sampling` holds a code for the wrap along each axis, and then 1
// for a linear filter or 0 for the nearest texel.

fn wrapTexel(texel: vec3f, size: vec3f, sampling: vec4f) -> vec3i {
  let repeated = texel - size * floor((texel + 0.5) / size);
  let inPair = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
  let mirrored = min(inPair, 2.0 * size - 1.0 - inPair);
  let wrapped = select(texel, repeated, sampling.xyz == vec3f(WRAP_REPEAT));
  return vec3i(clamp(select(wrapped, mirrored, sampling.xyz == vec3f(WRAP_MIRROR)), vec3f(0.0), size - 1.0));
}

// The texels on either side of a point, and how far it lies from the first towards the second.
var<private> lowTexel: vec3i;
var<private> highTexel: vec3i;
var<private> towardsHigh: vec3f;

fn findTexels(place: vec3f, size: vec3f, sampling: vec4f) {
  let at = place * size - 0.5 * sampling.w;
  lowTexel = wrapTexel(floor(at), size, sampling);
  highTexel = wrapTexel(floor(at) + 1.0, size, sampling);
  towardsHigh = (at - floor(at)) * sampling.w;
}

fn mixTexels(a: vec4f, b: vec4f, c: vec4f, d: vec4f) -> vec4f {
  return mix(mix(a, b, towardsHigh.x), mix(c, d, towardsHigh.x), towardsHigh.y);
}

fn diptych_filter2d(map: texture_2d<f32>, sampling: vec4f, uv: vec2f) -> vec4f {
  findTexels(vec3f(uv, 0.0), vec3f(vec2f(textureDimensions(map)), 1.0), sampling);
  let at = vec4i(lowTexel.xy, highTexel.xy);
  return mixTexels(textureLoad(map, at.xy, 0), textureLoad(map, at.zy, 0), textureLoad(map, at.xw, 0), textureLoad(map, at.zw, 0));
}

fn diptych_filterArray(map: texture_2d_array<f32>, sampling: vec4f, uv: vec2f, index: f32) -> vec4f {
  findTexels(vec3f(uv, 0.0), vec3f(vec2f(textureDimensions(map)), 1.0), sampling);
  let at = vec4i(lowTexel.xy, highTexel.xy);
  let layer = i32(clamp(index, 0.0, f32(textureNumLayers(map)) - 1.0));
  return mixTexels(
    textureLoad(map, at.xy, layer, 0), textureLoad(map, at.zy, layer, 0),
    textureLoad(map, at.xw, layer, 0), textureLoad(map, at.zw, layer, 0),
  );
}

fn filterSlice(map: texture_3d<f32>, slice: i32) -> vec4f {
  let at = vec4i(lowTexel.xy, highTexel.xy);
  return mixTexels(
    textureLoad(map, vec3i(at.xy, slice), 0), textureLoad(map, vec3i(at.zy, slice), 0),
    textureLoad(map, vec3i(at.xw, slice), 0), textureLoad(map, vec3i(at.zw, slice), 0),
  );
}

fn diptych_filter3d(map: texture_3d<f32>, sampling: vec4f, place: vec3f) -> vec4f {
  findTexels(place, vec3f(textureDimensions(map)), sampling);
  return mix(filterSlice(map, lowTexel.z), filterSlice(map, highTexel.z), towardsHigh.z);
}
