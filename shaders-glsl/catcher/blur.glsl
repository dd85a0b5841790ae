// Averages over a square that is 4 texels wide.
void blurContact() {
  float total = 0.0;
  for (int i = 0; i < 25; i++) {
    vec2 offset = vec2(float(i % 5), float(i / 5)) - 2.0;
    vec2 box = min(2.5 - abs(offset), vec2(1.0));
    total += box.x * box.y * noisy_texel(clamp(fragCoord.xy + offset, vec2(0.5), noisy_size() - 0.5)).r;
  }
  color = vec4(total / 16.0);
}
