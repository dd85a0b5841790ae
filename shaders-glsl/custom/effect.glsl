void runEffect() {
  vec2 size = light_size();
  vec2 uv = fragCoord.xy / size;
  vec4 own = my_effect(uv, fragCoord.xy, size, my_sceneColor(uv));
  float alpha = clamp(own.a, 0.0, 1.0);
  color = vec4(clamp(own.rgb, 0.0, MAX_LIGHT) * alpha * settings_lightScale(), alpha);
}
