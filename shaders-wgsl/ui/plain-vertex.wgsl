fn placePlainRect() {
  let box = rectSnappedBox;
  let pixel = clamp(select(box.xy, box.zw, quadCorner() > vec2f(0.0)), rectClipBox.xy, rectClipBox.zw);
  v_uv = (pixel - box.xy) / (box.zw - box.xy);
  v_color = rectTint;
  v_slot = select(f32(imageSlot(rectImage)), -1.0, rectImage == 0u);
  placeOnScreen(pixel);
}
