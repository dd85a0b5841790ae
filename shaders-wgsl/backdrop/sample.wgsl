// backdrop.ts describes the textures. One sampler serves both, since compatibility mode counts each pair that may meet.

// A cubic B-spline from four bilinear lookups, which hides the blocks of a coarse level.
fn sampleSmoothly(map: texture_2d<f32>, uv: vec2f, level: f32) -> vec4f {
  let size = vec2f(max(textureDimensions(map) >> vec2u(u32(level)), vec2u(1u)));
  let at = uv * size - 0.5;
  let t = fract(at);
  let s = 1.0 - t;
  let share = (4.0 - 6.0 * s * s + 3.0 * s * s * s + t * t * t) / 6.0;
  let low = (floor(at) + 0.5 - s * s * s / (6.0 - 6.0 * share)) / size;
  let high = (floor(at) + 1.5 + t * t * t / (6.0 * share)) / size;
  let topRight = textureSampleLevel(map, backdropMapSampler, vec2f(high.x, low.y), level);
  let bottomLeft = textureSampleLevel(map, backdropMapSampler, vec2f(low.x, high.y), level);
  let top = mix(textureSampleLevel(map, backdropMapSampler, low, level), topRight, share.x);
  return mix(top, mix(bottomLeft, textureSampleLevel(map, backdropMapSampler, high, level), share.x), share.y);
}

// The level is a whole number. A tile of a capture has only its own pixels, so it reads any others from the overview.
fn sampleBackdrop(pixel: vec2f, level: f32) -> vec4f {
  let reach = abs(pixel - 0.5 * view.size) + 2.0 * exp2(level) * sign(level);
  if (backdrop.overviewLevel > 0.0 && (level >= backdrop.overviewLevel || any(reach > 0.5 * view.size))) {
    let uv = (pixel + view.corner) / view.wholeSize;
    if (level < backdrop.overviewLevel) { return textureSampleLevel(overviewMap, backdropMapSampler, uv, 0.0); }
    return sampleSmoothly(overviewMap, uv, level - backdrop.overviewLevel);
  }
  if (level == 0.0) { return textureSampleLevel(backdropMap, backdropMapSampler, pixel / view.size, 0.0); }
  return sampleSmoothly(backdropMap, pixel / view.size, level);
}
