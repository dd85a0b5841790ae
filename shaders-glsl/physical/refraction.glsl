// Adds what is seen through a transmissive surface.

vec2 projectToPixel(vec3 position) {
  vec4 projected = view.worldToClip * vec4(position, 1.0);
  return vec2(0.5, -0.5) * view.size * projected.xy / max(projected.w, 1e-9);
}

// The blur is a share of the view's height, so it looks the same at any size. At a roughness of 1 it is all of it.
vec4 seenThrough(float eta) {
  vec2 pixel = fragCoord.xy;
  if (REFRACTS) { pixel += projectToPixel(v_position + pathThrough(eta)) - projectToPixel(v_position); }
  float blur = (exp2(9.0 * surfaceRoughness * transmittedBlur()) - 1.0) / 512.0;
  float level = max(log2(1.0 + blur * view.wholeSize.y), 0.0);
  vec4 finer = sampleBackdrop(pixel, floor(level));
  if (fract(level) < 0.001) { return finer; }
  return mix(finer, sampleBackdrop(pixel, ceil(level)), fract(level));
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
