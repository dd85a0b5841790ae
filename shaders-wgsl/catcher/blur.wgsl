// Averages over a square that is 4 texels wide.
fn blurContact() {
  var total = 0.0;
  for (var i = 0; i < 25; i++) {
    let offset = vec2f(f32(i % 5), f32(i / 5)) - 2.0;
    let box = min(2.5 - abs(offset), vec2f(1.0));
    total += box.x * box.y * noisy_texel(clamp(fragCoord.xy + offset, vec2f(0.5), noisy_size() - 0.5)).r;
  }
  color = vec4f(total / 16.0);
}
