fn coverPixel() {
  color = vec4f(1.0);
}
