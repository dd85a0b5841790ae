/** Hits lines and points, which are widened on the screen. */
import { vec3 } from 'gl-matrix';
import type { Mesh } from '../geometry/mesh';
import { distanceBetween, pathDistances } from '../geometry/path-distances';
import { cornersOf, elementsOf, type Topology } from '../geometry/topology';
import type { Material } from '../materials/material';
import type { Point } from '../math/vectors';
import type { IsDrawn, MeshPoint } from './cut-out';
import { heightOver } from './section';
import type { Shape } from './shape';
import type { PickView } from './pick-view';
import type { Span } from './triangle-tree';

/** A pointer is somewhere within its pixel, so it may miss an edge by this much. */
const SLACK = 0.5;

/** In CSS pixels. A point that is sized in the world is never less than one. */
export function widthOf(topology: Topology, material: Material): number {
  if (topology !== 'points') return material.lineWidth;
  return worldRadiusOf(topology, material) ? 1 : material.pointSize;
}

/** Half the size of a point that is sized in the world, and otherwise 0. */
export function worldRadiusOf(topology: Topology, { pointSize, pointStyle }: Material): number {
  return topology === 'points' && pointStyle?.units === 'world' ? pointSize / 2 : 0;
}

/** How far from its middle a line or a point is hit, in CSS pixels. It is 0 if nothing is drawn. */
export function reachOf(topology: Topology, material: Material): number {
  const width = widthOf(topology, material);
  return width && width / 2 + SLACK;
}

/** Finds the nearest line or point that covers the view's position, and shortens the span to that depth. */
export function crossWidened(
  view: PickView,
  span: Span,
  { triangles: { positions, corners }, matrix, material, planes }: Shape,
  mesh: Mesh,
  isDrawn: IsDrawn | undefined,
): (MeshPoint & { point: Point }) | undefined {
  const { topology } = mesh;
  const reach = reachOf(topology, material);
  const radius = view.pixelsPerUnit * worldRadiusOf(topology, material);
  const isRound = material.pointStyle?.shape === 'round';
  const isInGap = gapTest(mesh, material);
  const m = view.toPixels(matrix);
  const size = cornersOf(topology);
  const count = corners.length / size;
  const [start, end] = [new Float64Array(4), new Float64Array(4)];
  const toClip = (out: Float64Array, vertex: number): void => {
    const x = positions[3 * vertex], y = positions[3 * vertex + 1], z = positions[3 * vertex + 2];
    for (let row = 0; row < 4; row++) out[row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
  };

  let nearest: (MeshPoint & { point: Point }) | undefined;
  for (let element = 0; element < count; element++) {
    const first = corners[size * element], last = corners[size * element + size - 1];
    toClip(start, first);
    let share = 0;
    if (size === 1) {
      const limit = Math.max(reach * start[3], radius + SLACK * start[3]);
      if (!(Math.max(Math.abs(start[0]), Math.abs(start[1])) <= limit)) continue;
      if (isRound && Math.hypot(start[0], start[1]) > limit) continue;
      if (start[2] < 0 || start[2] > start[3]) continue;
      end.set(start);
    } else {
      toClip(end, last);
      const startIsFree = topology === 'lines' || (topology === 'line-strip' && element === 0);
      const endIsFree = topology === 'lines' || (topology === 'line-strip' && element === count - 1);
      share = shareOfLine(start, end, reach, startIsFree, endIsFree);
      if (Number.isNaN(share) || isInGap?.(element, share)) continue;
    }
    const depth = mix(start[2], end[2], share) / mix(start[3], end[3], share);
    const distance = view.distanceAt(depth);
    if (!(distance <= span.far)) continue;
    const spot = { element, vertices: [first, last], weights: [1 - share, share] };
    if (isDrawn && !isDrawn(spot)) continue;
    const [from, to] = spot.vertices.map((vertex) => positions.subarray(3 * vertex, 3 * vertex + 3));
    const point = vec3.transformMat4([], vec3.lerp([], from, to, share), matrix) as Point;
    if (planes.some((plane) => heightOver(plane, point) < 0)) continue;
    span.far = distance;
    nearest = { ...spot, point };
  }
  return nearest;
}

/** Where the material has dashes, tells whether a place lies between two. They are laid out on the unposed mesh. */
function gapTest(mesh: Mesh, { dashes }: Material): ((line: number, share: number) => boolean) | undefined {
  if (!dashes) return undefined;
  const { positions } = mesh;
  const lines = elementsOf(mesh.topology, mesh.indices, mesh.vertexCount);
  const period = dashes.length + dashes.gap;
  let starts: Float32Array | undefined;
  return (line, share) => {
    starts ??= pathDistances(positions, lines);
    const length = distanceBetween(positions, lines.vertexAt(line, 0), lines.vertexAt(line, 1));
    const along = starts[line] + share * length - dashes.offset;
    return along - period * Math.floor(along / period) > dashes.length;
  };
}

/**
 * How far along a line, from 0 to 1 in its own space, is the point that shows nearest to the position; or NaN if the
 * line doesn't cover the position. A free end is cut square, and one that joins another line is round.
 */
function shareOfLine(
  start: Float64Array,
  end: Float64Array,
  reach: number,
  startIsFree: boolean,
  endIsFree: boolean,
): number {
  // The part between the near plane, where z is 0, and the far one, where z is w.
  let low = 0, high = 1;
  for (let plane = 0; plane < 2; plane++) {
    const from = plane ? start[3] - start[2] : start[2], to = plane ? end[3] - end[2] : end[2];
    if (from < 0 && to < 0) return NaN;
    if (from < 0) low = Math.max(low, from / (from - to));
    if (to < 0) high = Math.min(high, from / (from - to));
  }
  if (low > high) return NaN;

  const lowW = mix(start[3], end[3], low), highW = mix(start[3], end[3], high);
  const x = mix(start[0], end[0], low) / lowW, y = mix(start[1], end[1], low) / lowW;
  const dx = mix(start[0], end[0], high) / highW - x, dy = mix(start[1], end[1], high) / highW - y;
  const length = Math.sqrt(dx * dx + dy * dy);
  const along = -(x * dx + y * dy) / length;
  if (along < -SLACK && (startIsFree || low > 0)) return NaN;
  if (along > length + SLACK && (endIsFree || high < 1)) return NaN;
  const onScreen = Math.min(Math.max(along / length, 0), 1);
  if (!((x + onScreen * dx) ** 2 + (y + onScreen * dy) ** 2 <= reach * reach)) return NaN;
  // Perspective crowds the far part of a line together.
  return mix(low, high, (onScreen * lowW) / mix(highW, lowW, onScreen));
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
