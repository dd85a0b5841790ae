void placePlainRect() {
  vec4 box = uiRect.snapped;
  vec2 pixel = clamp(mix(box.xy, box.zw, bvec2(quadCorner())), uiRect.shown.xy, uiRect.shown.zw);
  v_uv = (pixel - box.xy) / (box.zw - box.xy);
  v_color = uiRect.color;
  v_slot = uiRect.image == 0u ? -1.0 : float((uiRect.image + 7u) & 7u);
  placeOnScreen(pixel);
}
