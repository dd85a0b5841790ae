// The local lights that reach a cell of the light grid, as one word of 32 bits. light-grid.ts writes the masks.
uint lightsInCell(ivec3 band, int word) {
  ivec3 mask = band + BANDS * (word >> 2) + MASKS_PER_AXIS * ivec3(0, 1, 2);
  ivec3 at = 4 * mask + (word & 3);
  return lights_masks(at.x) & lights_masks(at.y) & lights_masks(at.z);
}

// The position of a single set bit, read from the exponent of its value as a float.
int bitIndex(uint bit) {
  return (floatBitsToInt(float(bit)) >> 23) - 127;
}

// The material's step defines this, after the steps of lighting.
vec3 shadeLight(vec3 toLight, vec3 light, float shadow);

// One loop serves every light and tests at its end, because a software rasteriser runs each loop body at least once.
// `bits` marks the lights that remain, counted from `first`: the directional ones, and then the local ones, 32 at a time.
void applyDirectLight() {
  vec3 total = surfaceEmissive + lights_ambient() * ambientAlbedo() * surfaceOcclusion;
  color = vec4(total, surfaceColor.a);
  // Where an environment is all the light, as for most products, no pixel runs the loop.
  if (lights_directionalBits() + lights_words() == 0.0) { return; }
  vec3 cell = vec3(fragCoord.xy / view.size, sqrt(max(dot(lights_slicing(), vec4(v_position, 1.0)), 0.0)));
  ivec3 band = ivec3(min(cell * float(BANDS), vec3(float(BANDS - 1))));
  uint bits = uint(lights_directionalBits()) | 1u;
  int first = 0;
  int word = 0;
  do {
    uint rest = bits & (bits - 1u);
    int record = LIGHT_RECORD_VECTORS * (first + bitIndex(bits - rest));
    vec4 positionAndShadow = lights_records(record);
    vec4 colorAndRange = lights_records(record + 1);
    float isLocal = float(first > 0);
    vec3 toLight = positionAndShadow.xyz - v_position * isLocal;
    float squared = max(dot(toLight, toLight), 1e-8);
    toLight /= sqrt(squared);
    float cone = clamp(1.0 + dot(lights_records(record + 2), vec4(toLight, 1.0)), 0.0, 1.0);
    float strength = cone * cone * (1.0 - squared * squared * colorAndRange.w) / (squared * isLocal + (1.0 - isLocal));
    if (strength > 0.0) {
      total += shadeLight(toLight, colorAndRange.rgb * strength, positionAndShadow.w);
    }
    for (bits = rest; bits == 0u && word < int(lights_words()); word++) {
      bits = lightsInCell(band, word);
      first = MAX_DIRECTIONAL_LIGHTS + 32 * word;
    }
  } while (bits != 0u);
  color = vec4(total, surfaceColor.a);
}
