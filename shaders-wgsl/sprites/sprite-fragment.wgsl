// A sprite is light, as an unlit material is. A label's colour is a display colour.
fn storeSprite() {
  displayColor = color.rgb * v_isLabel;
  let scale = select(view.lightScale, view.displayScale, v_isLabel > 0.0);
  color = vec4f(min(color.rgb * scale, vec3f(MAX_LIGHT)), color.a);
}
