void coverPixel() {
  color = vec4(1.0);
}
