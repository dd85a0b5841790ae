// From the point's middle to this corner, in radii.
var<private> disc: vec2f;

fn widenStyledPoint() {
  var size = material_pointSize();
  if (SIZED_IN_WORLD && size > 0.0) {
    let pixelsPerUnit = 0.5 * abs(view.projection[1].y) * view.wholeSize.y / (view.pixelRatio * clip.w);
    // Under a pixel, a point would twinkle as it moves between samples.
    size = max(size * pixelsPerUnit, 1.0);
  }
  spread(corner * size);
  // The circle is cut by whole pixels, so a smaller one than this could lose them all.
  disc = corner * min(size * view.pixelRatio / 2.5, 1.0);
}
