fn storeNormal() {
  color = vec4f((127.0 + 127.0 * surfaceNormal) / 255.0, 1.0);
}
