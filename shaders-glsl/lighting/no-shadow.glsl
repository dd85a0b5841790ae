// Takes the place of shadows/shadow in a view where no light casts a shadow.
float lightVisibility(float shadow, vec3 toLight) {
  return 1.0;
}
