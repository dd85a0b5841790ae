import type { Floats, Mat4, Point } from './vectors';

/** An axis-aligned box. An empty one has `min` at Infinity and `max` at −Infinity. */
export interface Box {
  readonly min: Point;
  readonly max: Point;
}

export function emptyBox(): Box {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

export function freezeBox(box: Box): Box {
  Object.freeze(box.min);
  Object.freeze(box.max);
  return Object.freeze(box);
}

export function isEmptyBox(box: Box): boolean {
  return box.min[0] > box.max[0];
}

/** Grows `box` around the packed points from index `start` up to `end`. If any is not finite, nor is the box. */
export function enclosePoints(box: Box, points: Floats, start = 0, end = points.length): Box {
  const { min, max } = box;
  let minX = min[0], minY = min[1], minZ = min[2];
  let maxX = max[0], maxY = max[1], maxZ = max[2];
  for (let i = start; i < end; i += 3) {
    const x = points[i], y = points[i + 1], z = points[i + 2];
    if (x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ) continue;
    minX = Math.min(minX, x); minY = Math.min(minY, y); minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x); maxY = Math.max(maxY, y); maxZ = Math.max(maxZ, z);
  }
  min[0] = minX; min[1] = minY; min[2] = minZ;
  max[0] = maxX; max[1] = maxY; max[2] = maxZ;
  return box;
}

/** Grows `box` around `other` as `matrix` places it. */
export function encloseBox(box: Box, other: Box, matrix: Mat4): Box {
  if (isEmptyBox(other)) return box;
  for (let row = 0; row < 3; row++) {
    let low = matrix[12 + row];
    let high = low;
    for (let axis = 0; axis < 3; axis++) {
      const a = matrix[4 * axis + row] * other.min[axis];
      const b = matrix[4 * axis + row] * other.max[axis];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    box.min[row] = Math.min(box.min[row], low);
    box.max[row] = Math.max(box.max[row], high);
  }
  return box;
}
