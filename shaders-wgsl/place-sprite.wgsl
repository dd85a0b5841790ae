// Where a unit to the sprite's right leads in clip space, and where a unit down does.
fn spriteAxes(origin: vec4f, fixedRight: vec3f, fixedUp: vec3f) -> mat2x4f {
  let viewToWorld = transpose(view.worldToView);
  var right = viewToWorld[0].xyz;
  var up = viewToWorld[1].xyz;
  if (origin.w == 1.0) {
    let toEye = view.eye.xyz - origin.xyz * view.eye.w;
    if (length(toEye.xz) > 1e-6) { right = normalize(vec3f(toEye.z, 0.0, -toEye.x)); }
    up = vec3f(0.0, 1.0, 0.0);
  } else if (origin.w == 2.0) {
    right = fixedRight;
    up = fixedUp;
  }
  return mat2x4f(view.worldToClip * vec4f(right, 0.0), view.worldToClip * vec4f(-up, 0.0));
}

fn pixelsAlong(axis: vec4f, start: vec4f) -> f32 {
  return length((axis.xy - start.xy / start.w * axis.w) / start.w * view.size * 0.5);
}

fn placeSprite() {
  let texel = 7u * (vertexIndex >> 2u);
  let origin = pullFloats(quadRecords, texel);
  let right = pullFloats(quadRecords, texel + 1u);
  let box = pullFloats(quadRecords, texel + 4u);
  let light = max(pullFloats(quadRecords, texel + 5u), vec4f(0.0));
  let words = pull(quadRecords, texel + 6u);
  let style = pullStyle(words.z);
  let inPixels = right.w == 1.0;

  var start = view.worldToClip * vec4f(origin.xyz, 1.0);
  var axes = spriteAxes(origin, right.xyz, pullFloats(quadRecords, texel + 2u).xyz);
  if (inPixels) {
    let zoom = (view.worldToClip * vec4f(transpose(view.worldToView)[1].xyz, 0.0)).y;
    axes *= 2.0 * view.pixelRatio * max(start.w, 0.0) / (view.size.y * zoom);
  }
  axes = mat2x4f(axes * turn(vec2f(1.0, 0.0), style.rotation), axes * turn(vec2f(0.0, 1.0), style.rotation));
  // A sprite that is square to the screen starts on a whole pixel, which keeps its texels sharp.
  if (inPixels && origin.w == 0.0 && style.rotation == 0.0 && start.w > 0.0) {
    let toPixels = vec2f(0.5, -0.5) * view.size / start.w;
    let corner = (start + axes * box.xy).xy * toPixels + 0.5 * view.size;
    start += vec4f((floor(corner + 0.502) - corner) / toPixels, 0.0, 0.0);
  }

  let size = box.zw - box.xy;
  let centre = start + axes * (0.5 * (box.xy + box.zw));
  var place = (quadCorner() - 0.5) * size;
  // The quad grows to hold the pixels that faded edges partly cover.
  let near = centre + axes * place;
  if (style.edges > 0.0 && near.w > 0.0) {
    place += sign(place) / max(vec2f(pixelsAlong(axes[0], near), pixelsAlong(axes[1], near)), 0.5 / size);
  }
  dressRect(words.z, style, words.y, unpackColor(words.x) * vec4f(light.rgb, 1.0) * min(light.a, 1.0), size, place);
  clip = centre + axes * place;
}
