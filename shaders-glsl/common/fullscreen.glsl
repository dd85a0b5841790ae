// One triangle of twice the target's size covers all of it.
void placeFullscreenTriangle() {
  v_uv = vec2(float((vertexIndex << 1u) & 2u), float(vertexIndex & 2u));
  clip = vec4(2.0 * v_uv.x - 1.0, 1.0 - 2.0 * v_uv.y, 0.0, 1.0);
}
