import type { Elements } from './topology';

/** How far along its path each line starts. One that doesn't start where the line before ends begins a new path. */
export function pathDistances(positions: Float32Array, lines: Elements): Float32Array {
  const distances = new Float32Array(lines.count);
  for (let line = 1, total = 0; line < lines.count; line++) {
    const [start, end] = [lines.vertexAt(line - 1, 0), lines.vertexAt(line - 1, 1)];
    const goesOn = distanceBetween(positions, end, lines.vertexAt(line, 0)) === 0;
    distances[line] = total = goesOn ? total + distanceBetween(positions, start, end) : 0;
  }
  return distances;
}

export function distanceBetween(positions: Float32Array, first: number, second: number): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += (positions[3 * first + axis] - positions[3 * second + axis]) ** 2;
  return Math.sqrt(squared);
}
