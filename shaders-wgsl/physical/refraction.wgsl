// Adds what is seen through a transmissive surface.

fn projectToPixel(position: vec3f) -> vec2f {
  let projected = view.worldToClip * vec4f(position, 1.0);
  return vec2f(0.5, -0.5) * view.size * projected.xy / max(projected.w, 1e-9);
}

// The blur is a share of the view's height, so it looks the same at any size. At a roughness of 1 it is all of it.
fn seenThrough(eta: f32) -> vec4f {
  var pixel = fragCoord.xy;
  if (REFRACTS) { pixel += projectToPixel(v_position + pathThrough(eta)) - projectToPixel(v_position); }
  let blur = (exp2(9.0 * surfaceRoughness * transmittedBlur()) - 1.0) / 512.0;
  let level = max(log2(1.0 + blur * view.wholeSize.y), 0.0);
  let finer = sampleBackdrop(pixel, floor(level));
  if (fract(level) < 0.001) { return finer; }
  return mix(finer, sampleBackdrop(pixel, ceil(level)), fract(level));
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
