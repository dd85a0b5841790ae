fn tap(x: f32, y: f32) -> vec3f {
  let light = source_sample(v_uv + settings.texel * vec2f(x, y)).rgb;
  if (!SELECTS) { return light; }
  // The cap keeps one glint of the sun from flooding the picture.
  let peak = max(max(light.r, light.g), max(light.b, 1e-6));
  return light * clamp(peak - settings.threshold, 0.0, settings.cap) / peak;
}

// A tent of 4×4 texels where it shrinks, and a little wider than bilinear filtering where it enlarges.
// The threshold needs whole texels, since filtering first would take a small highlight below it.
fn blur() -> vec3f {
  let reach = select(0.75, 0.5, SELECTS);
  return 0.25 * (tap(-reach, -reach) + tap(reach, -reach) + tap(-reach, reach) + tap(reach, reach));
}

// With a weight below 1, it blends over the finer level.
fn blurGlow() {
  color = settings.weight * vec4f(blur(), 1.0);
}
