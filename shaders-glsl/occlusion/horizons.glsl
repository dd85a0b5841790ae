// Ground-truth ambient occlusion (Jimenez and others, 2016). Each slice is a plane through the eye and the pixel. In it,
// the light that arrives between the two horizons has a closed form.
const float HALF_TURN = 3.14159265;

// The cosine of the angle from the eye to the horizon on one side. It is `lowest` if nothing rises above the surface.
float findHorizon(vec3 centre, vec3 normal, vec3 toEye, vec2 reach, float jitter, float lowest) {
  float horizon = lowest;
  for (int i = 0; i < STEPS; i++) {
    float share = (float(i) + jitter) / float(STEPS);
    vec2 pixel = floor(fragCoord.xy + reach * share * share + normalize(reach)) + 0.5;
    vec2 inside = clamp(pixel, vec2(0.5), depths_size() - 0.5);
    float depth = min(unpackDepth(depths_texel(inside)), 2.0 * settings.radius - centre.z);
    vec3 offset = pointAt(inside, depth) - centre;
    float away = max(length(offset), 1e-20);
    // Only what lies within the radius counts, so nothing darkens a distant background. Nor does a low rise, which
    // may be no more than the facets of a smooth mesh.
    float weight = clamp(4.0 - 4.0 * away / settings.radius, 0.0, 1.0) * smoothstep(0.06, 0.2, dot(offset, normal) / away);
    horizon = max(horizon, mix(lowest, dot(offset, toEye) / away, weight));
  }
  return horizon;
}

// The light, weighted by its cosine, that arrives from between the eye and an angle, for a normal at the angle `tilt`.
float lightUpTo(float angle, float tilt) {
  return 0.25 * (cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt));
}

void findOcclusion() {
  vec4 bytes = depths_texel(fragCoord.xy);
  float depth = unpackDepth(bytes);
  color = vec4(bytes.xyz, 1.0);
  if (depth == NO_DEPTH) { return; }
  vec3 centre = pointAt(fragCoord.xy, depth);
  vec3 normal = normalAt(fragCoord.xy);
  vec3 toEye = normalize(mix(vec3(0.0, 0.0, 1.0), -centre, settings.isPerspective));
  float radius = min(settings.radius / pixelWidthAt(depth), depths_size().y);

  // Each pixel of a block of 4×4 turns its slices and spaces its steps differently. The blur then averages a block.
  vec2 cell = fract(0.25 * floor(fragCoord.xy));
  float turn = fract(cell.x + 1.25 * cell.y);
  float jitter = fract(1.25 * cell.x + 2.0 * cell.y + 0.03125);
  float seen = 0.0;
  float whole = 0.0;
  for (int i = 0; i < SLICES; i++) {
    float angle = (float(i) + turn) * HALF_TURN / float(SLICES);
    vec2 across = vec2(cos(angle), sin(angle));
    vec3 sideways = pointAt(fragCoord.xy + 64.0 * across, depth) - centre;
    vec3 side = normalize(sideways - toEye * dot(sideways, toEye));
    vec2 inSlice = vec2(max(dot(normal, toEye), 1e-3), dot(normal, side));
    float tilt = asin(clamp(inSlice.y / length(inSlice), -1.0, 1.0));
    float ahead = acos(clamp(findHorizon(centre, normal, toEye, radius * across, jitter, -sin(tilt)), -1.0, 1.0));
    float behind = acos(clamp(findHorizon(centre, normal, toEye, -radius * across, jitter, sin(tilt)), -1.0, 1.0));
    seen += length(inSlice) * (lightUpTo(ahead, tilt) + lightUpTo(-behind, tilt));
    whole += length(inSlice) * (cos(tilt) + tilt * sin(tilt));
  }
  color = vec4(bytes.xyz, mix(1.0, clamp(seen / whole, 0.0, 1.0), settings.strength));
}
