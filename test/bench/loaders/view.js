/** A camera that looks along −Z and sees the whole of a box. */
export function viewOf(min, max) {
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  const size = Math.hypot(...max.map((high, axis) => high - min[axis]));
  return { fov: 60, position: [x, y, z + size], near: size / 10, far: 2 * size };
}
