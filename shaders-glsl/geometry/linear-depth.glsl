void storeLinearDepth() {
  float stored = depths_texel(fragCoord.xy).r;
  vec4 clipped = vec4(vec2(2.0, -2.0) * (v_uv - 0.5), stored, 1.0);
  float depth = -dot(settings.toViewZ, clipped) / dot(settings.toViewW, clipped);
  color = packDepth((stored == settings.farDepth ? NO_DEPTH : depth));
}
