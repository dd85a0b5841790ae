// The sprite's right and down axes, in clip space.
fn spriteAxes(origin: vec4f, fixedRight: vec3f, fixedUp: vec3f) -> mat2x4f {
  let viewToWorld = transpose(view.worldToView);
  var right = viewToWorld[0].xyz;
  var up = viewToWorld[1].xyz;
  if (origin.w == FACING_CAMERA) {
    // This undoes any skew in the projection.
    up -= right * (view.worldToClip * vec4f(up, 0.0)).x / (view.worldToClip * vec4f(right, 0.0)).x;
  } else if (origin.w == FACING_UPRIGHT) {
    let toEye = view.eye.xyz - origin.xyz * view.eye.w;
    if (length(toEye.xz) > 1e-6 * abs(toEye.y)) { right = view.handedness * normalize(vec3f(toEye.z, 0.0, -toEye.x)); }
    up = vec3f(0.0, 1.0, 0.0);
  } else {
    right = fixedRight;
    up = fixedUp;
  }
  return mat2x4f(view.worldToClip * vec4f(right, 0.0), view.worldToClip * vec4f(-up, 0.0));
}

fn pixelsAlong(axis: vec4f, start: vec4f) -> f32 {
  return length((axis.xy - start.xy / start.w * axis.w) / start.w * view.size * 0.5);
}

fn placeSprite() {
  let texel = SPRITE_TEXELS * (vertexIndex >> 2u);
  let origin = loadFloats(quadRecords, texel);
  let right = loadFloats(quadRecords, texel + 1u);
  let box = loadFloats(quadRecords, texel + 4u);
  let light = max(loadFloats(quadRecords, texel + 5u), vec4f(0.0));
  let words = loadWords(quadRecords, texel + 6u);
  loadStyle(words.z);
  let inPixels = right.w == 1.0;

  var start = view.worldToClip * vec4f(origin.xyz, 1.0);
  var axes = spriteAxes(origin, right.xyz, loadFloats(quadRecords, texel + 2u).xyz);
  if (inPixels) {
    let zoom = (view.worldToClip * vec4f(transpose(view.worldToView)[1].xyz, 0.0)).y;
    axes *= 2.0 * view.pixelRatio * max(start.w, 0.0) / (view.size.y * zoom);
    // A pixel is square, even where the projection was made for another aspect.
    if (origin.w == FACING_CAMERA && start.w > 0.0) { axes[0] *= -axes[1].y * view.size.y / (axes[0].x * view.size.x); }
  }
  axes = mat2x4f(axes * rotate(vec2f(1.0, 0.0), styleRotation), axes * rotate(vec2f(0.0, 1.0), styleRotation));
  // A sprite that is square to the screen starts on a whole pixel, which keeps its texels sharp.
  if (inPixels && origin.w == FACING_CAMERA && styleRotation == 0.0 && start.w > 0.0) {
    let toPixels = vec2f(0.5, -0.5) * view.size / start.w;
    let corner = (start + axes * box.xy).xy * toPixels + 0.5 * view.size;
    start += vec4f((floor(corner + 0.502) - corner) / toPixels, 0.0, 0.0);
  }

  let size = box.zw - box.xy;
  let centre = start + axes * (0.5 * (box.xy + box.zw));
  var place = (quadCorner() - 0.5) * size;
  // The quad grows to hold the pixels that faded edges partly cover.
  let near = centre + axes * place;
  if (styleEdges > 0.0 && near.w > 0.0) {
    place += sign(place) / max(vec2f(pixelsAlong(axes[0], near), pixelsAlong(axes[1], near)), 0.5 / size);
  }
  let tint = unpackColor(words.x) * vec4f(light.rgb, 1.0) * min(light.a, 1.0);
  writeRectVaryings(words.z, words.y, tint, size, place);
  v_isLabel = f32(words.w);
  clip = centre + axes * place;
}
