// A sprite is light, as an unlit material is. A label's colour is a display colour.
void storeSprite() {
  displayColor = color.rgb * v_isLabel;
  float scale = v_isLabel > 0.0 ? view.displayScale : view.lightScale;
  color.rgb = min(color.rgb * scale, MAX_LIGHT);
}
