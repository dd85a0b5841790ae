fn runEffect() {
  let size = light_size();
  let uv = fragCoord.xy / size;
  let given = my_sceneColor(uv);
  let here = readSum;
  let own = my_effect(my_Pixel(uv, fragCoord.xy, size, given));
  let alpha = saturate(own.a);
  color = vec4f(clamp(own.rgb * settings_lightScale(), vec3f(0.0), vec3f(MAX_LIGHT)) * alpha, alpha);

  // The result is as much display colour as what it was made from: the pixel's own colour, or whatever else the effect
  // read, whichever it is nearer to.
  let others = (readSum - here) / max(readCount - 1.0, 1.0);
  let isFromOthers = readCount > 1.0 && distance(color.rgb, others.rgb) <= distance(color.rgb, here.rgb);
  let source = select(here, others, isFromOthers);
  let gain = dot(color.rgb, vec3f(1.0)) / max(dot(source.rgb, vec3f(1.0)), 1e-6);
  toneMask = vec4f(ceil(255.0 * source.a * gain - 0.01) / 255.0, 1.0, 0.0, 1.0);
}
