// tone-mask.ts describes the channels. Both are rounded up, so that neither falls short after blending. A surface
// also raises the limit by as much as it hides, since what lies behind it may be far brighter than 1.
fn writeToneMask() {
  let peak = max(color.r, max(color.g, color.b)) / DISPLAY_SCALE;
  let limit = max(peak, select(0.0, color.a, BLENDS_OVER)) + 1.0 / 255.0;
  toneMask = saturate(vec4f(ceil(dot(displayColor, vec3f(85.0))) / 255.0, limit, 0.0, color.a));
}
