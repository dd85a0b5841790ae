// The part of the line that is kept, from 0 at its start to 1 at its end.
var<private> kept = vec2f(0.0, 1.0);

// Takes the distance of each end from a plane, which is positive on the side that stays.
fn clipLine(start: f32, end: f32) {
  if (start < 0.0 && end < 0.0) { kept = vec2f(1.0, 0.0); }
  else if (start < 0.0) { kept.x = max(kept.x, start / (start - end)); }
  else if (end < 0.0) { kept.y = min(kept.y, start / (start - end)); }
}

// Gives a point in pixels from the top left, and its depth. The depth is taken `lift` pixels nearer to the eye, so that
// a line that lies on a surface is not partly hidden by it.
fn projectLineEnd(world: vec3f, lift: f32) -> vec3f {
  let end = view.worldToClip * vec4f(world, 1.0);
  let zoom = (view.worldToClip * vec4f(transpose(view.worldToView)[1].xyz, 0.0)).y;
  let toEye = normalize(view.eye.xyz - world * view.eye.w);
  let lifted = end + view.worldToClip * vec4f(toEye * lift * 2.0 * end.w / (view.size.y * zoom), 0.0);
  return vec3f((end.xy / end.w * vec2f(0.5, -0.5) + 0.5) * view.size, saturate(lifted.z / max(lifted.w, 1e-9)));
}

fn placeLine() {
  let texel = LINE_TEXELS * (vertexIndex >> 2u);
  let first = loadFloats(quadRecords, texel);
  let second = loadWords(quadRecords, texel + 1u);
  let last = bitcast<vec3f>(second.xyz);
  let width = first.w * view.pixelRatio;
  // A line thinner than a pixel is drawn one wide, and fainter.
  v_radius = 0.5 * max(width, 1.0);
  v_color = unpackColor(second.w) * min(width, 1.0);
  let reach = v_radius + 1.0;

  // Cutting at the sides too keeps an end that passes close to the eye from landing millions of pixels away.
  let a = view.worldToClip * vec4f(first.xyz, 1.0);
  let b = view.worldToClip * vec4f(last, 1.0);
  let sides = 1.0 + 2.0 * reach / view.size;
  clipLine(a.z, b.z);
  clipLine(a.w - a.z, b.w - b.z);
  for (var axis = 0; axis < 2; axis++) {
    clipLine(sides[axis] * a.w + a[axis], sides[axis] * b.w + b[axis]);
    clipLine(sides[axis] * a.w - a[axis], sides[axis] * b.w - b[axis]);
  }

  // The lift clears a surface seen at about 12°. It is capped, so that a wide line doesn't show through the scene.
  let lift = max(reach, min(5.0 * reach, 0.03 * view.size.y));
  let start = projectLineEnd(mix(first.xyz, last, kept.x), lift);
  let end = projectLineEnd(mix(first.xyz, last, kept.y), lift);
  let span = end.xy - start.xy;
  let isDot = length(span) < 0.01;
  let along = select(normalize(span), vec2f(1.0, 0.0), isDot);
  let corner = quadCorner();
  let tip = select(start, end, corner.x > 0.0);
  let pixel = tip.xy + mat2x2f(along, vec2f(-along.y, along.x)) * (2.0 * corner - 1.0) * reach;
  let joins = vec2u(bitcast<u32>(first.w)) & vec2u(1u, 2u);
  v_joins = vec2f(joins != vec2u(0u)) * vec2f(kept == vec2f(0.0, 1.0));
  v_ends = vec4f(start.xy, end.xy);
  let nearest = select(max(start.z, end.z), min(start.z, end.z), view.farDepth > 0.0);
  clip = vec4f((pixel / view.size - 0.5) * vec2f(2.0, -2.0), select(tip.z, nearest, isDot), 1.0);
  if (kept.x > kept.y) { clip = vec4f(0.0, 0.0, -1.0, 1.0); }
}
