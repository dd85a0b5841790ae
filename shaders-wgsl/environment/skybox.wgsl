fn drawSky() {
  let direction = sky.corner + v_uv.x * sky.across + v_uv.y * sky.down;
  var light = textureSampleLevel(panorama, panoramaSampler, panoramaUv(direction), sky.level).rgb;
  if (sky.blur > 0.0) {
    light = unpackLight(textureSampleLevel(radiance, radianceSampler, direction, levelOf(sky.blur)));
  }
  color = vec4f(min(light * sky.gain, vec3f(MAX_LIGHT)), 1.0);
}
