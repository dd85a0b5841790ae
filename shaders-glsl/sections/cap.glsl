// The surface is not the mesh's, so its position is not a varying.
vec3 v_position;
vec3 capNormal;

// The plane through the eye that holds one column or one row of pixels, for a `line` given in clip space.
vec4 planeOfPixels(vec4 line) {
  vec4 plane = line * view.worldToClip;
  return plane / length(plane.xyz);
}

// Finds where this pixel's ray enters the section. The ray comes from the pixel alone and not from the mesh, so the caps
// of meshes that overlap get exactly the same depth, and the first to be drawn wins.
void placeCap() {
  vec2 ndc = vec2(2.0, -2.0) * (fragCoord.xy / view.size - 0.5);
  vec4 column = planeOfPixels(vec4(1.0, 0.0, 0.0, -ndc.x));
  vec4 row = planeOfPixels(vec4(0.0, 1.0, 0.0, -ndc.y));
  vec3 ahead = cross(column.xyz, row.xyz);
  vec3 onRay = (column.w * cross(ahead, row.xyz) + row.w * cross(column.xyz, ahead)) / dot(ahead, ahead);
  vec3 start = mix(onRay, view.eye.xyz, view.eye.w);
  ahead *= -sign((view.worldToView * vec4(ahead, 0.0)).z);

  float enters = -1e30;
  float leaves = 1e30;
  capNormal = -ahead;
  for (int i = 0; i < int(section_count()); i++) {
    vec4 plane = clipPlane(i);
    float rate = dot(plane.xyz, ahead);
    float crossing = -dot(plane, vec4(start, 1.0)) / (rate > 0.0 ? rate : min(rate, -1e-20));
    if (rate <= 0.0) { leaves = min(leaves, crossing); }
    if (rate > 0.0 && crossing > enters) {
      enters = crossing;
      capNormal = -plane.xyz;
    }
  }
  bool isAhead = enters > mix(-1e29, 0.0, view.eye.w);
  bool isCut = isAhead && enters < leaves;
  v_position = start + ahead * (isAhead ? enters : 1.0);

  // A pixel with no cap fails the depth test. Discarding it would leave its count in the stencil.
  vec4 projected = view.worldToClip * vec4(v_position, 1.0);
  float depth = projected.z / projected.w;
  float slope = max(abs(dFdx(depth)), abs(dFdy(depth)));
  fragDepth = isCut ? clamp(depth + CAP_SLOPE_BIAS * slope * (2.0 * view.farDepth - 1.0), 0.0, 1.0) : view.farDepth;
}
