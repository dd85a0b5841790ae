// Two numbers from −0.5 to 0.5 that depend on the texel alone. The offset keeps a texel's corner, where a pixel's
// centre often lies exactly, from rounding either way.
fn jitterAt(texel: vec2f) -> vec2f {
  let cell = bitcast<vec2u>(vec2i(floor(texel + 0.37)));
  var bits = (cell.x * 1597334677u) ^ (cell.y * 2034824023u);
  bits = (bits ^ (bits >> 16u)) * 2146121005u;
  bits = (bits ^ (bits >> 15u)) * 1935289751u;
  return vec2f((vec2u(bits) >> vec2u(22u, 12u)) & vec2u(1023u)) / 1023.0 - 0.5;
}

fn alphaChange(map: texture_2d<f32>, filters: sampler, along: vec2f, across: vec2f) -> f32 {
  let ahead = textureSampleGrad(map, filters, mapUv + along, along, across);
  return abs(ahead.a - textureSampleGrad(map, filters, mapUv - along, along, across).a);
}

// A mipmap averages small leaves and their gaps to one alpha, which is then all above the cutoff or all below it. So
// where a pixel covers both, it takes one texel at random, and the cut-out keeps its coverage at any distance. On an
// outline that the pixels resolve it takes the middle one, which keeps that outline clean.
fn sampleColorMap(map: texture_2d<f32>, filters: sampler, transform: mat2x4f, filtered: vec4f) -> vec4f {
  if (!CUTS_OUT) { return filtered; }
  let size = vec2f(textureDimensions(map));
  let alongX = dpdx(mapUv);
  let alongY = dpdy(mapUv);
  let texels = max(length(alongX * size), length(alongY * size));
  if (texels <= 1.0 || abs(filtered.a - 0.5) > 0.497) { return filtered; }

  let isOutline = max(alphaChange(map, filters, alongX, alongY), alphaChange(map, filters, alongY, alongX)) > 0.6;
  let jitter = jitterAt(mapUv * size) * select(1.0 - 1.0 / (texels * texels), 0.0, isOutline);
  return textureSampleLevel(map, filters, clampUv(mapUv + mat2x2f(alongX, alongY) * jitter, transform, size), 0.0);
}

fn applyColorMap(texel: vec4f) {
  // A map that blends was premultiplied before it was filtered.
  surfaceColor *= vec4f(texel.rgb / select(1.0, max(texel.a, 0.0001), PREMULTIPLIED), texel.a);
}
