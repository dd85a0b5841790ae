void applyFog() {
  // A parallel projection has no eye to measure from, only a plane.
  vec3 seen = (view.worldToView * vec4(v_position, 1.0)).xyz;
  float depth = max(mix(-seen.z, length(seen), view.eye.w) - fog.near, 0.0);
  float clear = clamp(1.0 - depth * fog.slope, 0.0, 1.0) * exp(-depth * fog.density);
  // Light that is added fades away, since what lies behind it has the fog's colour already.
  color = vec4(mix(fog.color * float(!ADDS), color.rgb, clear), color.a);
}
