// What `placeByRecord` otherwise gets as attributes.
vec4 i_row0;
vec4 i_row1;
vec4 i_row2;
vec4 i_remainderAndFlags;

void loadRecord() {
  int slot = int(a_slot);
  i_row0 = texelFetch(slotRecords, ivec2(0, slot), 0);
  i_row1 = texelFetch(slotRecords, ivec2(1, slot), 0);
  i_row2 = texelFetch(slotRecords, ivec2(2, slot), 0);
  i_remainderAndFlags = texelFetch(slotRecords, ivec2(3, slot), 0);
}
