// Two numbers from −0.5 to 0.5 that depend on the texel alone. The offset keeps a texel's corner, where a pixel's
// centre often lies exactly, from rounding either way.
vec2 jitterAt(vec2 texel) {
  uvec2 cell = uvec2(ivec2(floor(texel + 0.37)));
  uint bits = (cell.x * 1597334677u) ^ (cell.y * 2034824023u);
  bits = (bits ^ (bits >> 16u)) * 2146121005u;
  bits = (bits ^ (bits >> 15u)) * 1935289751u;
  return vec2((uvec2(bits) >> uvec2(22u, 12u)) & 1023u) / 1023.0 - 0.5;
}

float alphaChange(highp sampler2D map, vec2 along, vec2 across) {
  return abs(textureGrad(map, mapUv + along, along, across).a - textureGrad(map, mapUv - along, along, across).a);
}

// A mipmap averages small leaves and their gaps to one alpha, which is then all above the cutoff or all below it. So
// where a pixel covers both, it takes one texel at random, and the cut-out keeps its coverage at any distance. On an
// outline that the pixels resolve it takes the middle one, which keeps that outline clean.
vec4 sampleColorMap(highp sampler2D map, mat2x4 transform, vec4 filtered) {
  if (!CUTS_OUT) { return filtered; }
  vec2 size = vec2(textureSize(map, 0));
  vec2 alongX = dFdx(mapUv);
  vec2 alongY = dFdy(mapUv);
  float texels = max(length(alongX * size), length(alongY * size));
  if (texels <= 1.0 || abs(filtered.a - 0.5) > 0.497) { return filtered; }

  bool isOutline = max(alphaChange(map, alongX, alongY), alphaChange(map, alongY, alongX)) > 0.6;
  vec2 jitter = jitterAt(mapUv * size) * (isOutline ? 0.0 : 1.0 - 1.0 / (texels * texels));
  return textureLod(map, clampUv(mapUv + mat2(alongX, alongY) * jitter, transform, size), 0.0);
}

void applyColorMap(vec4 texel) {
  // A map that blends was premultiplied before it was filtered.
  surfaceColor *= vec4(texel.rgb / (PREMULTIPLIED ? max(texel.a, 0.0001) : 1.0), texel.a);
}
