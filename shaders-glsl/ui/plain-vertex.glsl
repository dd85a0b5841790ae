void placePlainRect() {
  vec4 box = rectSnappedBox;
  vec2 pixel = clamp(mix(box.xy, box.zw, bvec2(quadCorner())), rectClipBox.xy, rectClipBox.zw);
  v_uv = (pixel - box.xy) / (box.zw - box.xy);
  v_color = rectTint;
  v_slot = rectImage == 0u ? -1.0 : float(imageSlot(rectImage));
  placeOnScreen(pixel);
}
