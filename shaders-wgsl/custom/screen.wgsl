fn my_screenUv() -> vec2f {
  return (view.corner + fragCoord.xy) / view.wholeSize;
}

fn my_surfaceDepth() -> f32 {
  return -(view.worldToView * vec4f(v_position, 1.0)).z;
}
