fn storeLinearDepth() {
  let stored = depths_texel(fragCoord.xy).r;
  let clipped = vec4f(vec2f(2.0, -2.0) * (v_uv - 0.5), stored, 1.0);
  let depth = -dot(settings.toViewZ, clipped) / dot(settings.toViewW, clipped);
  color = packDepth(select(depth, NO_DEPTH, stored == settings.farDepth));
}
