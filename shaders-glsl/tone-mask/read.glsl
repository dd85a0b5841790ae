// Both take a pixel's colour on the display's scale, where white is 1, and its tone mask.

// The fraction of the colour that is display colour.
float displayShare(vec3 rgb, vec4 mask) {
  return clamp(3.0 * mask.r / max(rgb.r + rgb.g + rgb.b, 1e-6), 0.0, 1.0);
}

// The margin covers the rounding of the fixed tier.
vec3 limitEdge(vec3 rgb, vec4 mask) {
  return mask.g < 0.99 ? min(rgb, 1.02 * mask.g) : rgb;
}
