import { vec2 } from 'gl-matrix';
import type { Point } from '../../math/vectors';
import type { Handle } from './layout';

/** The centre is a dot of this radius, in CSS pixels. */
export const CENTRE_RADIUS = 6;

/** The handle that shows nearest to a position, if any is within `reach` CSS pixels. Of equal ones, the top one. */
export function nearestHandle(
  handles: readonly Handle[],
  position: vec2,
  reach: number,
  project: (point: Point) => vec2,
): Handle | undefined {
  let nearest: Handle | undefined;
  for (const handle of handles) {
    const distance = handle.isShown ? distanceTo(handle, handle.points.map(project), position) : Infinity;
    if (distance <= reach) [nearest, reach] = [handle, distance];
  }
  return nearest;
}

/** How far along the line from `from` to `to`, as a share of that, lies the point that is nearest to `position`. */
export function shareAlong(from: vec2, to: vec2, position: vec2): number {
  const span = vec2.subtract([], to, from);
  return vec2.dot(vec2.subtract([], position, from), span) / vec2.squaredLength(span) || 0;
}

function distanceTo({ shape }: Handle, outline: vec2[], position: vec2): number {
  if (shape === 'centre') return Math.max(vec2.distance(outline[0], position) - CENTRE_RADIUS, 0);
  const sides = outline.slice(1).map((to, i) => {
    const from = outline[i];
    const foot = vec2.lerp([], from, to, Math.min(Math.max(shareAlong(from, to, position), 0), 1));
    const turn = (to[0] - from[0]) * (position[1] - from[1]) - (to[1] - from[1]) * (position[0] - from[0]);
    return { distance: vec2.distance(foot, position), isLeft: turn < 0 };
  });
  const isInside = shape === 'plane' && sides.every(({ isLeft }) => isLeft === sides[0].isLeft);
  return isInside ? 0 : Math.min(...sides.map(({ distance }) => distance));
}
