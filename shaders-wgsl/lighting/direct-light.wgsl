// The local lights that reach a cell of the light grid, as one word of 32 bits. light-grid.ts writes the masks.
fn lightsInCell(band: vec3i, word: i32) -> u32 {
  let mask = band + BANDS * (word >> 2) + MASKS_PER_AXIS * vec3i(0, 1, 2);
  let at = 4 * mask + (word & 3);
  return lights_masks(at.x) & lights_masks(at.y) & lights_masks(at.z);
}

// The position of a single set bit, read from the exponent of its value as a float.
fn bitIndex(bit: u32) -> i32 {
  return (bitcast<i32>(f32(bit)) >> 23) - 127;
}

// One loop serves every light and tests at its end, because a software rasteriser runs each loop body at least once.
// `bits` marks the lights that remain, counted from `first`: the directional ones, and then the local ones, 32 at a time.
fn applyDirectLight() {
  var total = surfaceEmissive + lights_ambient() * ambientAlbedo() * surfaceOcclusion;
  color = vec4f(total, surfaceColor.a);
  // Where an environment is all the light, as for most products, no pixel runs the loop.
  if (lights_directionalBits() + lights_words() == 0.0) { return; }
  let cell = vec3f(fragCoord.xy / view.size, sqrt(max(dot(lights_slicing(), vec4f(v_position, 1.0)), 0.0)));
  let band = vec3i(min(cell * f32(BANDS), vec3f(f32(BANDS - 1))));
  var bits = u32(lights_directionalBits()) | 1u;
  var first = 0;
  var word = 0;
  loop {
    let rest = bits & (bits - 1u);
    let record = LIGHT_RECORD_VECTORS * (first + bitIndex(bits - rest));
    let positionAndShadow = lights_records(record);
    let colorAndRange = lights_records(record + 1);
    let isLocal = f32(first > 0);
    var toLight = positionAndShadow.xyz - v_position * isLocal;
    let squared = max(dot(toLight, toLight), 1e-8);
    toLight /= sqrt(squared);
    let cone = saturate(1.0 + dot(lights_records(record + 2), vec4f(toLight, 1.0)));
    let strength = cone * cone * (1.0 - squared * squared * colorAndRange.w) / (squared * isLocal + (1.0 - isLocal));
    if (strength > 0.0) {
      total += shadeLight(toLight, colorAndRange.rgb * strength, positionAndShadow.w);
    }
    for (bits = rest; bits == 0u && word < i32(lights_words()); word++) {
      bits = lightsInCell(band, word);
      first = MAX_DIRECTIONAL_LIGHTS + 32 * word;
    }
    if (bits == 0u) { break; }
  }
  color = vec4f(total, surfaceColor.a);
}
