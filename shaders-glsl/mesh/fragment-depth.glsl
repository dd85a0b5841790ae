// A depth that is written here escapes the rasteriser's rounding. It escapes its slope bias too, so that is added here.
void writeDepth() {
  float depth = v_clipZ * fragCoord.w;
  float slope = max(abs(dFdx(depth)), abs(dFdy(depth)));
  fragDepth = clamp(depth + DEPTH_BIAS * slope, 0.0, 1.0);
}
