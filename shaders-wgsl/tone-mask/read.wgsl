// Both take a pixel's colour on the display's scale, where white is 1, and its tone mask.

// The fraction of the colour that is display colour.
fn displayShare(rgb: vec3f, mask: vec4f) -> f32 {
  return saturate(3.0 * mask.r / max(rgb.r + rgb.g + rgb.b, 1e-6));
}

// The margin covers the rounding of the fixed tier.
fn limitEdge(rgb: vec3f, mask: vec4f) -> vec3f {
  return select(rgb, min(rgb, vec3f(1.02 * mask.g)), mask.g < 0.99);
}
