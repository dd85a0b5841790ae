// Adds what is seen through a transmissive surface. backdrop.ts describes the texture.

// A cubic B-spline from four bilinear lookups, which hides the blocks of a coarse level.
fn sampleSmoothly(uv: vec2f, level: f32) -> vec4f {
  if (level == 0.0) { return textureSampleLevel(backdropMap, backdropMapSampler, uv, 0.0); }
  let size = max(floor(view.size / exp2(level)), vec2f(1.0));
  let at = uv * size - 0.5;
  let t = fract(at);
  let s = 1.0 - t;
  let share = (4.0 - 6.0 * s * s + 3.0 * s * s * s + t * t * t) / 6.0;
  let low = (floor(at) + 0.5 - s * s * s / (6.0 - 6.0 * share)) / size;
  let high = (floor(at) + 1.5 + t * t * t / (6.0 * share)) / size;
  let above = mix(textureSampleLevel(backdropMap, backdropMapSampler, low, level), textureSampleLevel(backdropMap, backdropMapSampler, vec2f(high.x, low.y), level), share.x);
  let below = mix(textureSampleLevel(backdropMap, backdropMapSampler, vec2f(low.x, high.y), level), textureSampleLevel(backdropMap, backdropMapSampler, high, level), share.x);
  return mix(above, below, share.y);
}

fn projectToUv(position: vec3f) -> vec2f {
  let projected = view.worldToClip * vec4f(position, 1.0);
  return vec2f(0.5, -0.5) * projected.xy / max(projected.w, 1e-9);
}

fn seenThrough(eta: f32) -> vec4f {
  let uv = fragCoord.xy / view.size + projectToUv(v_position + pathThrough(eta)) - projectToUv(v_position);
  let level = min(backdrop.levels * surfaceRoughness * transmittedBlur(), backdrop.lastLevel);
  let finer = sampleSmoothly(uv, floor(level));
  if (fract(level) == 0.0) { return finer; }
  return mix(finer, sampleSmoothly(uv, ceil(level)), fract(level));
}

// KHR_materials_dispersion: red is bent less than green, and blue more.
fn seenDispersed() -> vec4f {
  let eta = inverseIor();
  let green = seenThrough(eta);
  if (!DISPERSES) { return green; }
  let spread = 0.025 * material_dispersion() * (1.0 - eta);
  let red = seenThrough(min(eta / max(1.0 - spread, 1e-6), 1.0)).r;
  return vec4f(red, green.g, seenThrough(eta / (1.0 + spread)).b, green.a);
}

fn addBackdrop() {
  let passed = transmittedColor * transmission * (1.0 - surfaceMetallic) * (1.0 - largest(eyeFresnel)) * baseVisibility;
  let seen = seenDispersed();
  let shown = seen.rgb / view.displayScale;
  let share = backdrop.isOpaque * displayShare(shown, vec4f(seen.a));
  // The backdrop has the fog of the whole way to it already.
  displayColor = mix(displayColor, shown * share, passed);
  color += vec4f(passed * seen.rgb * (1.0 - share) / view.lightScale, 0.0);

  // Where the backdrop is transparent, so is the surface. One alpha can't tint the page, so the tint is added as it
  // would show over grey. A highlight covers the page by its brightness.
  let open = (1.0 - backdrop.isOpaque) * (1.0 - seen.a);
  let mean = dot(passed, vec3f(1.0 / 3.0));
  displayColor += 0.5 * open * max(passed - mean, vec3f(0.0));
  let brightness = largest(color.rgb * view.lightScale / view.displayScale + displayColor);
  surfaceCover = saturate(max(1.0 - open * mean, view.glowCover * brightness));
}
