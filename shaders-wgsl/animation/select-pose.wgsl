// The instance's slot in its page of poses.
var<private> poseSlot: i32;

// The record of a posed instance has its slot above its material's row.
fn selectPose() {
  let slot = floor(instance.x / MATERIAL_ROWS);
  poseSlot = i32(slot);
  instance.x -= slot * MATERIAL_ROWS;
}
