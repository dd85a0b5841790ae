void cutOut() {
  if (surface.color.a < material.alphaCutoff) { discard; }
}
