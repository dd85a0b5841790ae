fn applyFog() {
  // A parallel projection has no eye to measure from, only a plane.
  let seen = (view.worldToView * vec4f(v_position, 1.0)).xyz;
  let depth = max(mix(-seen.z, length(seen), view.eye.w) - fog.near, 0.0);
  let clear = saturate(1.0 - depth * fog.slope) * exp(-depth * fog.density);
  // Light that is added fades away, since what lies behind it has the fog's colour already.
  color = vec4f(mix(fog.color * f32(!ADDS), color.rgb, clear), color.a);
}
