// What `placeByRecord` otherwise gets as attributes.
var<private> i_row0: vec4f;
var<private> i_row1: vec4f;
var<private> i_row2: vec4f;
var<private> i_remainderAndFlags: vec4f;

fn loadRecord() {
  let slot = i32(a_slot);
  i_row0 = textureLoad(slotRecords, vec2i(0, slot), 0);
  i_row1 = textureLoad(slotRecords, vec2i(1, slot), 0);
  i_row2 = textureLoad(slotRecords, vec2i(2, slot), 0);
  i_remainderAndFlags = textureLoad(slotRecords, vec2i(3, slot), 0);
}
