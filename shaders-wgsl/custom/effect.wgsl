fn runEffect() {
  let size = light_size();
  let uv = fragCoord.xy / size;
  let own = my_effect(my_Pixel(uv, fragCoord.xy, size, my_sceneColor(uv)));
  let alpha = saturate(own.a);
  color = vec4f(clamp(own.rgb, vec3f(0.0), vec3f(MAX_LIGHT)) * alpha * settings_lightScale(), alpha);
}
