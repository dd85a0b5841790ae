// backdrop.ts describes the textures.

// A cubic B-spline from four bilinear lookups, which hides the blocks of a coarse level.
vec4 sampleSmoothly(sampler2D map, vec2 uv, float level) {
  vec2 size = vec2(max(textureSize(map, 0) >> int(level), 1));
  vec2 at = uv * size - 0.5;
  vec2 t = fract(at);
  vec2 s = 1.0 - t;
  vec2 share = (4.0 - 6.0 * s * s + 3.0 * s * s * s + t * t * t) / 6.0;
  vec2 low = (floor(at) + 0.5 - s * s * s / (6.0 - 6.0 * share)) / size;
  vec2 high = (floor(at) + 1.5 + t * t * t / (6.0 * share)) / size;
  vec4 topRight = textureLod(map, vec2(high.x, low.y), level);
  vec4 bottomLeft = textureLod(map, vec2(low.x, high.y), level);
  vec4 top = mix(textureLod(map, low, level), topRight, share.x);
  return mix(top, mix(bottomLeft, textureLod(map, high, level), share.x), share.y);
}

// The level is a whole number. A tile of a capture has only its own pixels, so it reads any others from the overview.
vec4 sampleBackdrop(vec2 pixel, float level) {
  vec2 reach = abs(pixel - 0.5 * view.size) + 2.0 * exp2(level) * sign(level);
  if (backdrop.overviewLevel > 0.0 && (level >= backdrop.overviewLevel || any(greaterThan(reach, 0.5 * view.size)))) {
    vec2 uv = (pixel + view.corner) / view.wholeSize;
    if (level < backdrop.overviewLevel) { return textureLod(overviewMap, uv, 0.0); }
    return sampleSmoothly(overviewMap, uv, level - backdrop.overviewLevel);
  }
  if (level == 0.0) { return textureLod(backdropMap, pixel / view.size, 0.0); }
  return sampleSmoothly(backdropMap, pixel / view.size, level);
}
