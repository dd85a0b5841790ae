// One loop serves every light, and tests at its end, because a software rasteriser runs each loop body at least once.
// `bits` marks the lights still to do, counted from `first`: the directional ones, and then 32 local ones at a time.
void applyDirectLight() {
  vec3 total = surface.emissive + lights.ambient * surface.color.rgb * surface.occlusion;
  uint bits = uint(lights.directionalBits) | 1u;
  int first = 0;
  int word = 0;
  // See light-grid.ts.
  vec3 cell = vec3(fragCoord.xy / view.size, sqrt(max(dot(lights.slicing, vec4(v_position, 1.0)), 0.0)));
  ivec3 band = ivec3(min(cell * 32.0, vec3(31.0)));
  do {
    uint rest = bits & (bits - 1u);
    int at = 3 * (first + (floatBitsToInt(float(bits - rest)) >> 23) - 127);
    vec4 place = lights.records[at];
    vec4 glow = lights.records[at + 1];
    float local = float(first > 0);
    vec3 toLight = place.xyz - v_position * local;
    float squared = max(dot(toLight, toLight), 1e-8);
    toLight /= sqrt(squared);
    float cone = clamp(1.0 + dot(lights.records[at + 2], vec4(toLight, 1.0)), 0.0, 1.0);
    float strength = cone * cone * (1.0 - squared * squared * glow.w) / (squared * local + (1.0 - local));
    if (strength > 0.0) { total += glow.rgb * strength * reflected(toLight) * unshadowed(place, toLight); }
    for (bits = rest; bits == 0u && word < int(lights.words); word++) {
      int row = 32 * (word >> 2);
      bits = lights.masks[row + band.x][word & 3] & lights.masks[row + band.y + 64][word & 3]
        & lights.masks[row + band.z + 128][word & 3];
      first = 8 + 32 * word;
    }
  } while (bits != 0u);
  color = vec4(total, surface.color.a);
}
