// These do a sampler's work on a texture of one level. `sampling` holds a code for the wrap along each axis, and then 1
// for a linear filter or 0 for the nearest texel.

ivec3 wrapTexel(vec3 texel, vec3 size, vec4 sampling) {
  vec3 repeated = texel - size * floor((texel + 0.5) / size);
  vec3 inPair = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
  vec3 mirrored = min(inPair, 2.0 * size - 1.0 - inPair);
  vec3 wrapped = mix(texel, repeated, equal(sampling.xyz, vec3(WRAP_REPEAT)));
  return ivec3(clamp(mix(wrapped, mirrored, equal(sampling.xyz, vec3(WRAP_MIRROR))), vec3(0.0), size - 1.0));
}

// The texels on either side of a point, and how far it lies from the first towards the second.
ivec3 lowTexel;
ivec3 highTexel;
vec3 towardsHigh;

void findTexels(vec3 place, vec3 size, vec4 sampling) {
  vec3 at = place * size - 0.5 * sampling.w;
  lowTexel = wrapTexel(floor(at), size, sampling);
  highTexel = wrapTexel(floor(at) + 1.0, size, sampling);
  towardsHigh = (at - floor(at)) * sampling.w;
}

vec4 mixTexels(vec4 a, vec4 b, vec4 c, vec4 d) {
  return mix(mix(a, b, towardsHigh.x), mix(c, d, towardsHigh.x), towardsHigh.y);
}

vec4 diptych_filter2d(highp sampler2D map, vec4 sampling, vec2 uv) {
  findTexels(vec3(uv, 0.0), vec3(textureSize(map, 0), 1.0), sampling);
  ivec4 at = ivec4(lowTexel.xy, highTexel.xy);
  return mixTexels(texelFetch(map, at.xy, 0), texelFetch(map, at.zy, 0), texelFetch(map, at.xw, 0), texelFetch(map, at.zw, 0));
}

vec4 diptych_filterArray(highp sampler2DArray map, vec4 sampling, vec3 place) {
  vec3 size = vec3(textureSize(map, 0));
  findTexels(place, size, sampling);
  ivec4 at = ivec4(lowTexel.xy, highTexel.xy);
  int layer = int(clamp(floor(place.z + 0.5), 0.0, size.z - 1.0));
  return mixTexels(
    texelFetch(map, ivec3(at.xy, layer), 0), texelFetch(map, ivec3(at.zy, layer), 0),
    texelFetch(map, ivec3(at.xw, layer), 0), texelFetch(map, ivec3(at.zw, layer), 0)
  );
}

vec4 filterSlice(highp sampler3D map, int slice) {
  ivec4 at = ivec4(lowTexel.xy, highTexel.xy);
  return mixTexels(
    texelFetch(map, ivec3(at.xy, slice), 0), texelFetch(map, ivec3(at.zy, slice), 0),
    texelFetch(map, ivec3(at.xw, slice), 0), texelFetch(map, ivec3(at.zw, slice), 0)
  );
}

vec4 diptych_filter3d(highp sampler3D map, vec4 sampling, vec3 place) {
  findTexels(place, vec3(textureSize(map, 0)), sampling);
  return mix(filterSlice(map, lowTexel.z), filterSlice(map, highTexel.z), towardsHigh.z);
}
