// The surface is not the mesh's, so its position is not a varying.
var<private> v_position: vec3f;
var<private> capNormal: vec3f;

// The plane through the eye that holds one column or one row of pixels, for a `line` given in clip space.
fn planeOfPixels(line: vec4f) -> vec4f {
  let plane = line * view.worldToClip;
  return plane / length(plane.xyz);
}

// Finds where this pixel's ray enters the section. The ray comes from the pixel alone and not from the mesh, so the caps
// of meshes that overlap get exactly the same depth, and the first to be drawn wins.
fn placeCap() {
  let ndc = vec2f(2.0, -2.0) * (fragCoord.xy / view.size - 0.5);
  let column = planeOfPixels(vec4f(1.0, 0.0, 0.0, -ndc.x));
  let row = planeOfPixels(vec4f(0.0, 1.0, 0.0, -ndc.y));
  var ahead = cross(column.xyz, row.xyz);
  let onRay = (column.w * cross(ahead, row.xyz) + row.w * cross(column.xyz, ahead)) / dot(ahead, ahead);
  let start = mix(onRay, view.eye.xyz, view.eye.w);
  ahead *= -sign((view.worldToView * vec4f(ahead, 0.0)).z);

  var enters = -1e30;
  var leaves = 1e30;
  capNormal = -ahead;
  for (var i = 0; i < i32(section_count()); i++) {
    let plane = clipPlane(i);
    let rate = dot(plane.xyz, ahead);
    let crossing = -dot(plane, vec4f(start, 1.0)) / select(min(rate, -1e-20), rate, rate > 0.0);
    if (rate <= 0.0) { leaves = min(leaves, crossing); }
    if (rate > 0.0 && crossing > enters) {
      enters = crossing;
      capNormal = -plane.xyz;
    }
  }
  let isAhead = enters > mix(-1e29, 0.0, view.eye.w);
  let isCut = isAhead && enters < leaves;
  v_position = start + ahead * select(1.0, enters, isAhead);

  // A pixel with no cap fails the depth test. Discarding it would leave its count in the stencil.
  let projected = view.worldToClip * vec4f(v_position, 1.0);
  let depth = projected.z / projected.w;
  let slope = max(abs(dpdx(depth)), abs(dpdy(depth)));
  fragDepth = select(view.farDepth, saturate(depth + CAP_SLOPE_BIAS * slope * (2.0 * view.farDepth - 1.0)), isCut);
}
