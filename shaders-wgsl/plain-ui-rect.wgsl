fn placePlainRect() {
  let box = uiRect.snapped;
  let pixel = clamp(select(box.xy, box.zw, quadCorner() > vec2f(0.0)), uiRect.shown.xy, uiRect.shown.zw);
  v_uv = (pixel - box.xy) / (box.zw - box.xy);
  v_color = uiRect.color;
  v_slot = select(f32((uiRect.image + 7u) & 7u), -1.0, uiRect.image == 0u);
  placeOnScreen(pixel);
}
