float unshadowed(vec4 place, vec3 toLight) {
  return 1.0;
}
