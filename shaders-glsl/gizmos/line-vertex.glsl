// The part of the line that is kept, from 0 at its start to 1 at its end.
vec2 kept = vec2(0.0, 1.0);

// Takes the distance of each end from a plane, which is positive on the side that stays.
void clipLine(float start, float end) {
  if (start < 0.0 && end < 0.0) { kept = vec2(1.0, 0.0); }
  else if (start < 0.0) { kept.x = max(kept.x, start / (start - end)); }
  else if (end < 0.0) { kept.y = min(kept.y, start / (start - end)); }
}

// Gives a point in pixels from the top left, and its depth. The depth is taken `lift` pixels nearer to the eye, so that
// a line that lies on a surface is not partly hidden by it.
vec3 projectLineEnd(vec3 world, float lift) {
  vec4 end = view.worldToClip * vec4(world, 1.0);
  float zoom = (view.worldToClip * vec4(transpose(view.worldToView)[1].xyz, 0.0)).y;
  vec3 toEye = normalize(view.eye.xyz - world * view.eye.w);
  vec4 lifted = end + view.worldToClip * vec4(toEye * lift * 2.0 * end.w / (view.size.y * zoom), 0.0);
  return vec3((end.xy / end.w * vec2(0.5, -0.5) + 0.5) * view.size, clamp(lifted.z / max(lifted.w, 1e-9), 0.0, 1.0));
}

void placeLine() {
  uint texel = LINE_TEXELS * (vertexIndex >> 2u);
  vec4 first = loadFloats(quadRecords, texel);
  uvec4 second = loadWords(quadRecords, texel + 1u);
  vec3 last = uintBitsToFloat(second.xyz);
  float width = first.w * view.pixelRatio;
  // A line thinner than a pixel is drawn one wide, and fainter.
  v_radius = 0.5 * max(width, 1.0);
  v_color = unpackColor(second.w) * min(width, 1.0);
  float reach = v_radius + 1.0;

  // Cutting at the sides too keeps an end that passes close to the eye from landing millions of pixels away.
  vec4 a = view.worldToClip * vec4(first.xyz, 1.0);
  vec4 b = view.worldToClip * vec4(last, 1.0);
  vec2 sides = 1.0 + 2.0 * reach / view.size;
  clipLine(a.z, b.z);
  clipLine(a.w - a.z, b.w - b.z);
  for (int axis = 0; axis < 2; axis++) {
    clipLine(sides[axis] * a.w + a[axis], sides[axis] * b.w + b[axis]);
    clipLine(sides[axis] * a.w - a[axis], sides[axis] * b.w - b[axis]);
  }

  // The lift clears a surface seen at about 12°. It is capped, so that a wide line doesn't show through the scene.
  float lift = max(reach, min(5.0 * reach, 0.03 * view.size.y));
  vec3 start = projectLineEnd(mix(first.xyz, last, kept.x), lift);
  vec3 end = projectLineEnd(mix(first.xyz, last, kept.y), lift);
  vec2 span = end.xy - start.xy;
  bool isDot = length(span) < 0.01;
  vec2 along = isDot ? vec2(1.0, 0.0) : normalize(span);
  vec2 corner = quadCorner();
  vec3 tip = corner.x > 0.0 ? end : start;
  vec2 pixel = tip.xy + mat2(along, vec2(-along.y, along.x)) * (2.0 * corner - 1.0) * reach;
  uvec2 joins = uvec2(floatBitsToUint(first.w)) & uvec2(1u, 2u);
  v_joins = vec2(bvec2(joins)) * vec2(equal(kept, vec2(0.0, 1.0)));
  v_ends = vec4(start.xy, end.xy);
  float nearest = view.farDepth > 0.0 ? min(start.z, end.z) : max(start.z, end.z);
  clip = vec4((pixel / view.size - 0.5) * vec2(2.0, -2.0), isDot ? nearest : tip.z, 1.0);
  if (kept.x > kept.y) { clip = vec4(0.0, 0.0, -1.0, 1.0); }
}
