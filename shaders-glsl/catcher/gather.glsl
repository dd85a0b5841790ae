// Each texel stands for a solid column, from the lowest surface above it to the highest. Along each direction, the sky
// is split into 32 bands that send the floor equal light, and a bit is set for each band that a column hides.
// Lengths are in texels.

// The band at which the top of something of this height appears, from this far away.
float bandAt(float height, float away) {
  float rise = max(height, 0.0);
  return 32.0 * rise * rise / max(rise * rise + away * away, 1e-6);
}

uint bandsBelow(float band) {
  return band < 32.0 ? (1u << uint(band)) - 1u : 0xffffffffu;
}

float countBits(uint bits) {
  uint pairs = bits - ((bits >> 1) & 0x55555555u);
  uint fours = (pairs & 0x33333333u) + ((pairs >> 2) & 0x33333333u);
  return float((((fours + (fours >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24);
}

void gatherContact() {
  // Each texel of a block of 4×4 turns its directions and spaces its steps differently. The blur then averages a block.
  vec2 cell = fract(0.25 * floor(fragCoord.xy));
  float turn = fract(cell.x + 1.25 * cell.y);
  float jitter = fract(1.25 * cell.x + 2.0 * cell.y + 0.03125);
  vec2 size = lowest_size();
  float hidden = 0.0;
  for (int i = 0; i < DIRECTIONS; i++) {
    float angle = (float(i) + turn + 0.03125) * 6.2831853 / float(DIRECTIONS);
    vec2 across = vec2(cos(angle), sin(angle));
    uint bands = 0u;
    for (int k = 0; k < STEPS; k++) {
      vec3 shares = (float(k) + vec3(0.0, jitter, 1.0)) / float(STEPS);
      vec3 away = 0.7 * size.x * shares * shares;
      vec2 texel = clamp(fragCoord.xy + across * away.y, vec2(0.5), size - 0.5);
      float low = settings.bottom + settings.range * lowest_texel(texel).r;
      float high = settings.bottom + settings.range * (1.0 - highest_texel(texel).r);
      // Each sample stands for the whole of its step, so that a thin roof leaves no gaps.
      uint column = bandsBelow(bandAt(high, away.x) + jitter) & ~bandsBelow(bandAt(low, away.z) + jitter);
      bands |= high > 0.25 ? column : 0u;
    }
    hidden += countBits(bands);
  }
  // It fades out towards the edge of the map, so that the edge never shows.
  vec2 outside = max(abs(fragCoord.xy - settings.middle) - settings.halfSize, vec2(0.0));
  color = vec4(hidden / (32.0 * float(DIRECTIONS)) * (1.0 - smoothstep(0.4, 1.0, length(outside) / settings.reach)));
}
