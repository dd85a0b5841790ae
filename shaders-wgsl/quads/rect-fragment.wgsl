// The rect at this pixel. The position is from its top left, in the units of its size. The colour has straight alpha.
var<private> rectUv: vec2f;
var<private> rectPosition: vec2f;
var<private> rectSize: vec2f;
var<private> rectColor: vec4f;
// How far one device pixel reaches along each of the rect's sides.
var<private> rectPixel: vec2f;

// Samples one mip level, using only the texels that lie wholly inside the frame.
fn sampleFrameLevel(low: vec2f, high: vec2f, level: f32) -> vec4f {
  let size = max(floor(v_image.xy / exp2(level)), vec2f(1.0));
  let first = ceil(low * size - 0.01) + 0.5;
  let last = floor(high * size + 0.01) - 0.5;
  let texel = select(clamp(rectUv * size, first, last), rectUv * size, first > last);
  let reach = select(exp2(level), 0.0, level == 0.0) / v_image.xy;
  return sampleSlot(v_image.w, texel / size, vec2f(reach.x, 0.0), vec2f(0.0, reach.y));
}

// A sampler would let the neighbours of an atlas frame bleed in, so the two nearest levels are each clamped and mixed here.
fn sampleFrame(alongX: vec2f, alongY: vec2f) -> vec4f {
  let low = min(v_frame.xy, v_frame.zw);
  let high = max(v_frame.xy, v_frame.zw);
  if (any(low < vec2f(0.0)) || any(high > vec2f(1.0)) || all(high - low == vec2f(1.0))) {
    return sampleSlot(v_image.w, rectUv, alongX, alongY);
  }
  let texels = (high - low) * v_image.xy;
  let coarsest = clamp(floor(log2(max(min(texels.x, texels.y), 1.0)) + 0.001) - 1.0, 0.0, v_image.z);
  let level = min(log2(max(max(length(alongX * v_image.xy), length(alongY * v_image.xy)), 1.0)), coarsest);
  var texel = sampleFrameLevel(low, high, floor(level));
  if (fract(level) > 0.001) { texel = mix(texel, sampleFrameLevel(low, high, ceil(level)), fract(level)); }
  return texel;
}

fn fillRect() {
  let alongX = dpdx(v_place);
  let alongY = dpdy(v_place);
  let within = saturate(v_place / v_shape.xy + 0.5);
  let uvScale = (v_frame.zw - v_frame.xy) / v_shape.xy;
  rectPixel = max(sqrt(alongX * alongX + alongY * alongY), vec2f(1e-20));
  rectUv = mix(v_frame.xy, v_frame.zw, within);
  rectSize = v_shape.xy;
  rectPosition = within * rectSize;
  var fill = max(mix(v_top, v_bottom, within.y), vec4f(0.0));
  if (v_image.w >= 0.0) { fill *= toBlendSpace(sampleFrame(alongX * uvScale, alongY * uvScale)); }
  rectColor = vec4f(fill.rgb / max(fill.a, 0.0001), fill.a);
}

// How much of the pixel lies inside the rect's outline, moved in by `inset`.
fn rectCoverage(inset: f32) -> f32 {
  let reach = max(0.5 * v_shape.xy - inset, vec2f(0.0));
  let away = abs(v_place);
  let sides = saturate((reach - away) / rectPixel + 0.5) - saturate((-reach - away) / rectPixel + 0.5);
  let radii = select(v_radii.xy, v_radii.wz, v_place.y > 0.0);
  let radius = select(radii.x, radii.y, v_place.x > 0.0) - inset;
  let past = away - reach + radius;
  if (radius <= 0.0 || min(past.x, past.y) <= 0.0) { return sides.x * sides.y; }
  return min(sides.x * sides.y, saturate((radius - length(past)) / length(normalize(past) * rectPixel) + 0.5));
}

fn applyRectOutline() {
  color = vec4f(select(saturate(rectColor.rgb), rectColor.rgb, IN_WORLD), 1.0) * saturate(rectColor.a);
  if (v_shape.w > 0.0) {
    let outer = rectCoverage(0.0);
    let ring = max(outer - rectCoverage(v_shape.z), 0.0);
    color = color * (outer - ring * v_border.a) + v_border * ring;
  }
}
