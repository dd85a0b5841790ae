// One loop serves every light, and tests at its end, because a software rasteriser runs each loop body at least once.
// `bits` marks the lights still to do, counted from `first`: the directional ones, and then 32 local ones at a time.
fn applyDirectLight() {
  var total = surface.emissive + lights.ambient * surface.color.rgb * surface.occlusion;
  var bits = u32(lights.directionalBits) | 1u;
  var first = 0;
  var word = 0;
  // See light-grid.ts.
  let cell = vec3f(fragCoord.xy / view.size, sqrt(max(dot(lights.slicing, vec4f(v_position, 1.0)), 0.0)));
  let band = vec3i(min(cell * 32.0, vec3f(31.0)));
  loop {
    let rest = bits & (bits - 1u);
    let at = 3 * (first + (bitcast<i32>(f32(bits - rest)) >> 23) - 127);
    let place = lights.records[at];
    let glow = lights.records[at + 1];
    let local = f32(first > 0);
    var toLight = place.xyz - v_position * local;
    let squared = max(dot(toLight, toLight), 1e-8);
    toLight /= sqrt(squared);
    let cone = saturate(1.0 + dot(lights.records[at + 2], vec4f(toLight, 1.0)));
    let strength = cone * cone * (1.0 - squared * squared * glow.w) / (squared * local + (1.0 - local));
    if (strength > 0.0) { total += glow.rgb * strength * reflected(toLight) * unshadowed(place, toLight); }
    for (bits = rest; bits == 0u && word < i32(lights.words); word++) {
      let row = 32 * (word >> 2);
      bits = lights.masks[row + band.x][word & 3] & lights.masks[row + band.y + 64][word & 3]
        & lights.masks[row + band.z + 128][word & 3];
      first = 8 + 32 * word;
    }
    if (bits == 0u) { break; }
  }
  color = vec4f(total, surface.color.a);
}
