vec2 my_screenUv() {
  return (view.corner + fragCoord.xy) / view.wholeSize;
}

float my_surfaceDepth() {
  return -(view.worldToView * vec4(v_position, 1.0)).z;
}
