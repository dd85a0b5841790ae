void runEffect() {
  vec2 size = light_size();
  vec2 uv = fragCoord.xy / size;
  vec4 given = my_sceneColor(uv);
  vec4 here = readSum;
  vec4 own = my_effect(uv, fragCoord.xy, size, given);
  float alpha = clamp(own.a, 0.0, 1.0);
  color = vec4(clamp(own.rgb * settings_lightScale(), 0.0, MAX_LIGHT) * alpha, alpha);

  // The result is as much display colour as what it was made from: the pixel's own colour, or whatever else the effect
  // read, whichever it is nearer to.
  vec4 others = (readSum - here) / max(readCount - 1.0, 1.0);
  bool isFromOthers = readCount > 1.0 && distance(color.rgb, others.rgb) <= distance(color.rgb, here.rgb);
  vec4 source = isFromOthers ? others : here;
  float gain = dot(color.rgb, vec3(1.0)) / max(dot(source.rgb, vec3(1.0)), 1e-6);
  toneMask = vec4(ceil(255.0 * source.a * gain - 0.01) / 255.0, 1.0, 0.0, 1.0);
}
