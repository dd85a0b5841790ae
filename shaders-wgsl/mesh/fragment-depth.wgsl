// A depth that is written here escapes the rasteriser's rounding. It escapes its slope bias too, so that is added here.
fn writeDepth() {
  let depth = v_clipZ * fragCoord.w;
  let slope = max(abs(dpdx(depth)), abs(dpdy(depth)));
  fragDepth = saturate(depth + DEPTH_BIAS * slope);
}
