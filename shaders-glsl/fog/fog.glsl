void applyFog() {
  // A parallel projection has no eye to measure from, only a plane.
  vec3 inView = (view.worldToView * vec4(v_position, 1.0)).xyz;
  float depth = max(mix(-inView.z, length(inView), view.eye.w) - fog.near, 0.0);
  float transmittance = clamp(1.0 - depth * fog.slope, 0.0, 1.0) * exp(-depth * fog.density);
  // Additive light fades to black, because what lies behind it already has the fog's colour.
  if (!ADDS) { displayColor = fog.color * (1.0 - transmittance); }
  color.rgb *= transmittance;
}
