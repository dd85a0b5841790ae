void storeSprite() {
  color = vec4(min(color.rgb, MAX_LIGHT) * view.lightScale, color.a);
}
