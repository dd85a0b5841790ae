fn placeByRecord() {
  let place = offsetFrom(view.origin, vec3f(i_row0.w, i_row1.w, i_row2.w), i_remainderAndFlags.xyz);
  model = mat3x4f(vec4f(i_row0.xyz, place.x), vec4f(i_row1.xyz, place.y), vec4f(i_row2.xyz, place.z));
  let row = floor(0.125 * i_remainderAndFlags.w);
  instance = vec2f(row, i_remainderAndFlags.w - 8.0 * row);
}
