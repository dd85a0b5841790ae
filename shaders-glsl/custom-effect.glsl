void runEffect() {
  vec2 size = vec2(textureSize(light, 0));
  vec2 uv = fragCoord.xy / size;
  vec4 own = my_effect(my_Pixel(uv, fragCoord.xy, size, my_sceneColor(uv)));
  float alpha = clamp(own.a, 0.0, 1.0);
  // Half floats end at 65504, and one infinity would spread through every blur.
  color = vec4(clamp(own.rgb, 0.0, 60000.0) * alpha * settings.lightScale, alpha);
}
