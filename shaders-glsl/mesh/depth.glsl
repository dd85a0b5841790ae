// Moves the vertex towards the eye. The part of the bias that grows with a surface's slope is the pipeline's.
void biasDepth() {
  clip.z += DEPTH_BIAS * dot(view.depthBiasStep, clip.zw);
}
