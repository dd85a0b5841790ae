void drawSky() {
  vec3 direction = sky.corner + v_uv.x * sky.across + v_uv.y * sky.down;
  vec3 light = textureLod(panorama, panoramaUv(direction), sky.level).rgb;
  if (sky.blur > 0.0) {
    light = unpackLight(textureLod(radiance, direction, levelOf(sky.blur)));
  }
  color = vec4(min(light * sky.gain, vec3(MAX_LIGHT)), 1.0);
}
