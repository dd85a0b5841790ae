// tone-mask.ts describes the channels. Both are rounded up, so that neither falls short after blending. A surface
// also raises the limit by as much as it hides, since what lies behind it may be far brighter than 1.
void writeToneMask() {
  float peak = max(color.r, max(color.g, color.b)) / DISPLAY_SCALE;
  float limit = max(peak, BLENDS_OVER ? color.a : 0.0) + 1.0 / 255.0;
  toneMask = clamp(vec4(ceil(dot(displayColor, vec3(85.0))) / 255.0, limit, 0.0, color.a), 0.0, 1.0);
}
