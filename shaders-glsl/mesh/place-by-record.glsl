void placeByRecord() {
  vec3 place = offsetFrom(view.origin, vec3(i_row0.w, i_row1.w, i_row2.w), i_remainderAndFlags.xyz);
  model = mat3x4(vec4(i_row0.xyz, place.x), vec4(i_row1.xyz, place.y), vec4(i_row2.xyz, place.z));
  float row = floor(0.125 * i_remainderAndFlags.w);
  instance = vec2(row, i_remainderAndFlags.w - 8.0 * row);
}
