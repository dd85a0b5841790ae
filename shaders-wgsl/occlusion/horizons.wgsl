// Ground-truth ambient occlusion (Jimenez and others, 2016). Each slice is a plane through the eye and the pixel. In it,
// the light that arrives between the two horizons has a closed form.
const HALF_TURN = 3.14159265;

// The cosine of the angle from the eye to the horizon on one side. It is `lowest` if nothing rises above the surface.
fn findHorizon(centre: vec3f, normal: vec3f, toEye: vec3f, reach: vec2f, jitter: f32, lowest: f32) -> f32 {
  var horizon = lowest;
  for (var i = 0; i < STEPS; i++) {
    let share = (f32(i) + jitter) / f32(STEPS);
    let pixel = floor(fragCoord.xy + reach * share * share + normalize(reach)) + 0.5;
    let inside = clamp(pixel, vec2f(0.5), depths_size() - 0.5);
    let depth = min(unpackDepth(depths_texel(inside)), 2.0 * settings.radius - centre.z);
    let offset = pointAt(inside, depth) - centre;
    let away = max(length(offset), 1e-20);
    // Only what lies within the radius counts, so nothing darkens a distant background. Nor does a low rise, which
    // may be no more than the facets of a smooth mesh.
    let weight = saturate(4.0 - 4.0 * away / settings.radius) * smoothstep(0.06, 0.2, dot(offset, normal) / away);
    horizon = max(horizon, mix(lowest, dot(offset, toEye) / away, weight));
  }
  return horizon;
}

// The light, weighted by its cosine, that arrives from between the eye and an angle, for a normal at the angle `tilt`.
fn lightUpTo(angle: f32, tilt: f32) -> f32 {
  return 0.25 * (cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt));
}

fn findOcclusion() {
  let bytes = depths_texel(fragCoord.xy);
  let depth = unpackDepth(bytes);
  color = vec4f(bytes.xyz, 1.0);
  if (depth == NO_DEPTH) { return; }
  let centre = pointAt(fragCoord.xy, depth);
  let normal = normalAt(fragCoord.xy);
  let toEye = normalize(mix(vec3f(0.0, 0.0, 1.0), -centre, settings.isPerspective));
  let radius = min(settings.radius / pixelWidthAt(depth), depths_size().y);

  // Each pixel of a block of 4×4 turns its slices and spaces its steps differently. The blur then averages a block.
  let cell = fract(0.25 * floor(fragCoord.xy));
  let turn = fract(cell.x + 1.25 * cell.y);
  let jitter = fract(1.25 * cell.x + 2.0 * cell.y + 0.03125);
  var seen = 0.0;
  var whole = 0.0;
  for (var i = 0; i < SLICES; i++) {
    let angle = (f32(i) + turn) * HALF_TURN / f32(SLICES);
    let across = vec2f(cos(angle), sin(angle));
    let sideways = pointAt(fragCoord.xy + 64.0 * across, depth) - centre;
    let side = normalize(sideways - toEye * dot(sideways, toEye));
    let inSlice = vec2f(max(dot(normal, toEye), 1e-3), dot(normal, side));
    let tilt = asin(clamp(inSlice.y / length(inSlice), -1.0, 1.0));
    let ahead = acos(clamp(findHorizon(centre, normal, toEye, radius * across, jitter, -sin(tilt)), -1.0, 1.0));
    let behind = acos(clamp(findHorizon(centre, normal, toEye, -radius * across, jitter, sin(tilt)), -1.0, 1.0));
    seen += length(inSlice) * (lightUpTo(ahead, tilt) + lightUpTo(-behind, tilt));
    whole += length(inSlice) * (cos(tilt) + tilt * sin(tilt));
  }
  color = vec4f(bytes.xyz, mix(1.0, saturate(seen / whole), settings.strength));
}
