void storeNormal() {
  color = vec4((127.0 + 127.0 * surfaceNormal) / 255.0, 1.0);
}
