fn placeByRecord() {
  model = mat3x4f(i_row0, i_row1, i_row2);
  instance = i_instance;
}
