// One triangle of twice the target's size covers all of it.
fn placeFullscreenTriangle() {
  v_uv = vec2f(f32((vertexIndex << 1u) & 2u), f32(vertexIndex & 2u));
  clip = vec4f(2.0 * v_uv.x - 1.0, 1.0 - 2.0 * v_uv.y, 0.0, 1.0);
}
