fn storeSprite() {
  color = vec4f(min(color.rgb, vec3f(MAX_LIGHT)) * view.lightScale, color.a);
}
