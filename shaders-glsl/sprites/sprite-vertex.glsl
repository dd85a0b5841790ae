// The sprite's right and down axes, in clip space.
mat2x4 spriteAxes(vec4 origin, vec3 fixedRight, vec3 fixedUp) {
  mat4 viewToWorld = transpose(view.worldToView);
  vec3 right = viewToWorld[0].xyz;
  vec3 up = viewToWorld[1].xyz;
  if (origin.w == FACING_CAMERA) {
    // This undoes any skew in the projection.
    up -= right * (view.worldToClip * vec4(up, 0.0)).x / (view.worldToClip * vec4(right, 0.0)).x;
  } else if (origin.w == FACING_UPRIGHT) {
    vec3 toEye = view.eye.xyz - origin.xyz * view.eye.w;
    if (length(toEye.xz) > 1e-6 * abs(toEye.y)) { right = view.handedness * normalize(vec3(toEye.z, 0.0, -toEye.x)); }
    up = vec3(0.0, 1.0, 0.0);
  } else {
    right = fixedRight;
    up = fixedUp;
  }
  return mat2x4(view.worldToClip * vec4(right, 0.0), view.worldToClip * vec4(-up, 0.0));
}

float pixelsAlong(vec4 axis, vec4 start) {
  return length((axis.xy - start.xy / start.w * axis.w) / start.w * view.size * 0.5);
}

void placeSprite() {
  uint texel = SPRITE_TEXELS * (vertexIndex >> 2u);
  vec4 origin = loadFloats(quadRecords, texel);
  vec4 right = loadFloats(quadRecords, texel + 1u);
  vec4 box = loadFloats(quadRecords, texel + 4u);
  vec4 light = max(loadFloats(quadRecords, texel + 5u), 0.0);
  uvec4 words = loadWords(quadRecords, texel + 6u);
  loadStyle(words.z);
  bool inPixels = right.w == 1.0;

  vec4 start = view.worldToClip * vec4(origin.xyz, 1.0);
  mat2x4 axes = spriteAxes(origin, right.xyz, loadFloats(quadRecords, texel + 2u).xyz);
  if (inPixels) {
    float zoom = (view.worldToClip * vec4(transpose(view.worldToView)[1].xyz, 0.0)).y;
    axes *= 2.0 * view.pixelRatio * max(start.w, 0.0) / (view.size.y * zoom);
    // A pixel is square, even where the projection was made for another aspect.
    if (origin.w == FACING_CAMERA && start.w > 0.0) { axes[0] *= -axes[1].y * view.size.y / (axes[0].x * view.size.x); }
  }
  axes = mat2x4(axes * rotate(vec2(1.0, 0.0), styleRotation), axes * rotate(vec2(0.0, 1.0), styleRotation));
  // A sprite that is square to the screen starts on a whole pixel, which keeps its texels sharp.
  if (inPixels && origin.w == FACING_CAMERA && styleRotation == 0.0 && start.w > 0.0) {
    vec2 toPixels = vec2(0.5, -0.5) * view.size / start.w;
    vec2 corner = (start + axes * box.xy).xy * toPixels + 0.5 * view.size;
    start += vec4((floor(corner + 0.502) - corner) / toPixels, 0.0, 0.0);
  }

  vec2 size = box.zw - box.xy;
  vec4 centre = start + axes * (0.5 * (box.xy + box.zw));
  vec2 place = (quadCorner() - 0.5) * size;
  // The quad grows to hold the pixels that faded edges partly cover.
  vec4 near = centre + axes * place;
  if (styleEdges > 0.0 && near.w > 0.0) {
    place += sign(place) / max(vec2(pixelsAlong(axes[0], near), pixelsAlong(axes[1], near)), 0.5 / size);
  }
  vec4 tint = unpackColor(words.x) * vec4(light.rgb, 1.0) * min(light.a, 1.0);
  writeRectVaryings(words.z, words.y, tint, size, place);
  v_isLabel = float(words.w);
  clip = centre + axes * place;
}
