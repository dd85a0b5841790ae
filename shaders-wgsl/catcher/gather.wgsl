// Each texel stands for a solid column, from the lowest surface above it to the highest. Along each direction, the sky
// is split into 32 bands that send the floor equal light, and a bit is set for each band that a column hides.
// Lengths are in texels.

// The band at which the top of something of this height appears, from this far away.
fn bandAt(height: f32, away: f32) -> f32 {
  let rise = max(height, 0.0);
  return 32.0 * rise * rise / max(rise * rise + away * away, 1e-6);
}

fn bandsBelow(band: f32) -> u32 {
  return select(0xffffffffu, (1u << u32(band)) - 1u, band < 32.0);
}

fn gatherContact() {
  // Each texel of a block of 4×4 turns its directions and spaces its steps differently. The blur then averages a block.
  let cell = fract(0.25 * floor(fragCoord.xy));
  let turn = fract(cell.x + 1.25 * cell.y);
  let jitter = fract(1.25 * cell.x + 2.0 * cell.y + 0.03125);
  let size = lowest_size();
  var hidden = 0.0;
  for (var i = 0; i < DIRECTIONS; i++) {
    let angle = (f32(i) + turn + 0.03125) * 6.2831853 / f32(DIRECTIONS);
    let across = vec2f(cos(angle), sin(angle));
    var bands = 0u;
    for (var k = 0; k < STEPS; k++) {
      let shares = (f32(k) + vec3f(0.0, jitter, 1.0)) / f32(STEPS);
      let away = 0.7 * size.x * shares * shares;
      let texel = clamp(fragCoord.xy + across * away.y, vec2f(0.5), size - 0.5);
      let low = settings.bottom + settings.range * lowest_texel(texel).r;
      let high = settings.bottom + settings.range * (1.0 - highest_texel(texel).r);
      // Each sample stands for the whole of its step, so that a thin roof leaves no gaps.
      let column = bandsBelow(bandAt(high, away.x) + jitter) & ~bandsBelow(bandAt(low, away.z) + jitter);
      bands |= select(0u, column, high > 0.25);
    }
    hidden += f32(countOneBits(bands));
  }
  // It fades out towards the edge of the map, so that the edge never shows.
  let outside = max(abs(fragCoord.xy - settings.middle) - settings.halfSize, vec2f(0.0));
  color = vec4f(hidden / (32.0 * f32(DIRECTIONS)) * (1.0 - smoothstep(0.4, 1.0, length(outside) / settings.reach)));
}
