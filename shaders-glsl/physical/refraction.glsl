// Adds what is seen through a transmissive surface. backdrop.ts describes the texture.

// A cubic B-spline from four bilinear lookups, which hides the blocks of a coarse level.
vec4 sampleSmoothly(vec2 uv, float level) {
  if (level == 0.0) { return textureLod(backdropMap, uv, 0.0); }
  vec2 size = max(floor(view.size / exp2(level)), vec2(1.0));
  vec2 at = uv * size - 0.5;
  vec2 t = fract(at);
  vec2 s = 1.0 - t;
  vec2 share = (4.0 - 6.0 * s * s + 3.0 * s * s * s + t * t * t) / 6.0;
  vec2 low = (floor(at) + 0.5 - s * s * s / (6.0 - 6.0 * share)) / size;
  vec2 high = (floor(at) + 1.5 + t * t * t / (6.0 * share)) / size;
  vec4 above = mix(textureLod(backdropMap, low, level), textureLod(backdropMap, vec2(high.x, low.y), level), share.x);
  vec4 below = mix(textureLod(backdropMap, vec2(low.x, high.y), level), textureLod(backdropMap, high, level), share.x);
  return mix(above, below, share.y);
}

vec2 projectToUv(vec3 position) {
  vec4 projected = view.worldToClip * vec4(position, 1.0);
  return vec2(0.5, -0.5) * projected.xy / max(projected.w, 1e-9);
}

vec4 seenThrough(float eta) {
  vec2 uv = fragCoord.xy / view.size + projectToUv(v_position + pathThrough(eta)) - projectToUv(v_position);
  float level = min(backdrop.levels * surfaceRoughness * transmittedBlur(), backdrop.lastLevel);
  vec4 finer = sampleSmoothly(uv, floor(level));
  if (fract(level) == 0.0) { return finer; }
  return mix(finer, sampleSmoothly(uv, ceil(level)), fract(level));
}

// KHR_materials_dispersion: red is bent less than green, and blue more.
vec4 seenDispersed() {
  float eta = inverseIor();
  vec4 green = seenThrough(eta);
  if (!DISPERSES) { return green; }
  float spread = 0.025 * material_dispersion() * (1.0 - eta);
  float red = seenThrough(min(eta / max(1.0 - spread, 1e-6), 1.0)).r;
  return vec4(red, green.g, seenThrough(eta / (1.0 + spread)).b, green.a);
}

void addBackdrop() {
  vec3 passed = transmittedColor * transmission * (1.0 - surfaceMetallic) * (1.0 - largest(eyeFresnel)) * baseVisibility;
  vec4 seen = seenDispersed();
  vec3 shown = seen.rgb / view.displayScale;
  float share = backdrop.isOpaque * displayShare(shown, vec4(seen.a));
  // The backdrop has the fog of the whole way to it already.
  displayColor = mix(displayColor, shown * share, passed);
  color += vec4(passed * seen.rgb * (1.0 - share) / view.lightScale, 0.0);

  // Where the backdrop is transparent, so is the surface. One alpha can't tint the page, so the tint is added as it
  // would show over grey. A highlight covers the page by its brightness.
  float open = (1.0 - backdrop.isOpaque) * (1.0 - seen.a);
  float mean = dot(passed, vec3(1.0 / 3.0));
  displayColor += 0.5 * open * max(passed - mean, vec3(0.0));
  float brightness = largest(color.rgb * view.lightScale / view.displayScale + displayColor);
  surfaceCover = clamp(max(1.0 - open * mean, view.glowCover * brightness), 0.0, 1.0);
}
