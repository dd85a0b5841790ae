int poseSlot;

void selectPose() {
  float slot = floor(instance.x / MATERIAL_ROWS);
  poseSlot = int(slot);
  instance.x -= slot * MATERIAL_ROWS;
}
