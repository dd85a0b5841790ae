fn applyFog() {
  // A parallel projection has no eye to measure from, only a plane.
  let inView = (view.worldToView * vec4f(v_position, 1.0)).xyz;
  let depth = max(mix(-inView.z, length(inView), view.eye.w) - fog.near, 0.0);
  let transmittance = saturate(1.0 - depth * fog.slope) * exp(-depth * fog.density);
  // Additive light fades to black, because what lies behind it already has the fog's colour.
  if (!ADDS) { displayColor = fog.color * (1.0 - transmittance); }
  color = vec4f(color.rgb * transmittance, color.a);
}
