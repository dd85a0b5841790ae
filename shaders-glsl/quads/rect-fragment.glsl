// The rect at this pixel. The position is from its top left, in the units of its size. The colour has straight alpha.
vec2 rectUv;
vec2 rectPosition;
vec2 rectSize;
vec4 rectColor;
// How far one device pixel reaches along each of the rect's sides.
vec2 rectPixel;

// Samples one mip level, using only the texels that lie wholly inside the frame.
vec4 sampleFrameLevel(vec2 low, vec2 high, float level) {
  vec2 size = max(floor(v_image.xy / exp2(level)), 1.0);
  vec2 first = ceil(low * size - 0.01) + 0.5;
  vec2 last = floor(high * size + 0.01) - 0.5;
  vec2 texel = mix(clamp(rectUv * size, first, last), rectUv * size, greaterThan(first, last));
  vec2 reach = (level == 0.0 ? 0.0 : exp2(level)) / v_image.xy;
  return sampleSlot(v_image.w, texel / size, vec2(reach.x, 0.0), vec2(0.0, reach.y));
}

// A sampler would let the neighbours of an atlas frame bleed in, so the two nearest levels are each clamped and mixed here.
vec4 sampleFrame(vec2 alongX, vec2 alongY) {
  vec2 low = min(v_frame.xy, v_frame.zw);
  vec2 high = max(v_frame.xy, v_frame.zw);
  if (min(low.x, low.y) < 0.0 || max(high.x, high.y) > 1.0 || high - low == vec2(1.0)) {
    return sampleSlot(v_image.w, rectUv, alongX, alongY);
  }
  vec2 texels = (high - low) * v_image.xy;
  float coarsest = clamp(floor(log2(max(min(texels.x, texels.y), 1.0)) + 0.001) - 1.0, 0.0, v_image.z);
  float level = min(log2(max(max(length(alongX * v_image.xy), length(alongY * v_image.xy)), 1.0)), coarsest);
  vec4 texel = sampleFrameLevel(low, high, floor(level));
  if (fract(level) > 0.001) { texel = mix(texel, sampleFrameLevel(low, high, ceil(level)), fract(level)); }
  return texel;
}

void fillRect() {
  vec2 alongX = dFdx(v_place);
  vec2 alongY = dFdy(v_place);
  vec2 within = clamp(v_place / v_shape.xy + 0.5, 0.0, 1.0);
  vec2 uvScale = (v_frame.zw - v_frame.xy) / v_shape.xy;
  rectPixel = max(sqrt(alongX * alongX + alongY * alongY), 1e-20);
  rectUv = mix(v_frame.xy, v_frame.zw, within);
  rectSize = v_shape.xy;
  rectPosition = within * rectSize;
  vec4 fill = max(mix(v_top, v_bottom, within.y), 0.0);
  if (v_image.w >= 0.0) { fill *= toBlendSpace(sampleFrame(alongX * uvScale, alongY * uvScale)); }
  rectColor = vec4(fill.rgb / max(fill.a, 0.0001), fill.a);
}

// How much of the pixel lies inside the rect's outline, moved in by `inset`.
float rectCoverage(float inset) {
  vec2 reach = max(0.5 * v_shape.xy - inset, 0.0);
  vec2 away = abs(v_place);
  vec2 sides = clamp((reach - away) / rectPixel + 0.5, 0.0, 1.0) - clamp((-reach - away) / rectPixel + 0.5, 0.0, 1.0);
  vec2 radii = v_place.y > 0.0 ? v_radii.wz : v_radii.xy;
  float radius = (v_place.x > 0.0 ? radii.y : radii.x) - inset;
  vec2 past = away - reach + radius;
  if (radius <= 0.0 || min(past.x, past.y) <= 0.0) { return sides.x * sides.y; }
  return min(sides.x * sides.y, clamp((radius - length(past)) / length(normalize(past) * rectPixel) + 0.5, 0.0, 1.0));
}

void applyRectOutline() {
  color = vec4(IN_WORLD ? rectColor.rgb : clamp(rectColor.rgb, 0.0, 1.0), 1.0) * clamp(rectColor.a, 0.0, 1.0);
  if (v_shape.w > 0.0) {
    float outer = rectCoverage(0.0);
    float ring = max(outer - rectCoverage(v_shape.z), 0.0);
    color = color * (outer - ring * v_border.a) + v_border * ring;
  }
}
