import type { Mesh } from 'diptych';
import { vec2 } from 'gl-matrix';
import { surface } from './surfaces';

/** `rounding` is how far from the corner its curve begins. */
export type Corner = readonly [radius: number, y: number, rounding?: number];

interface LatheOptions {
  segments?: number;
  /** Changes the radius by angle and height, for ribs and flutes. */
  relief?: (angle: number, y: number) => number;
}

/** Just enough to catch a highlight. */
const BEVEL = 0.012;
/** On the axis itself, a surface has no direction to take a normal from. */
const LEAST_RADIUS = 1e-5;

/** A closed solid: an outline, listed counter-clockwise, that is turned about Y. */
export function lathe(outline: readonly Corner[], { segments = 48, relief }: LatheOptions = {}): Mesh {
  const points = outline.flatMap((corner, i) => round(cyclic(outline, i - 1), corner, cyclic(outline, i + 1)));
  // An outline that starts and ends on the axis needs no surface between those two points.
  const isRing = outline[0][0] > 0;
  const rows = isRing ? points.length : points.length - 1;
  const pointAt = (row: number): vec2 => cyclic(points, isRing ? row : Math.min(Math.max(row, 0), rows));
  return surface('Lathe', segments, rows, (u, v) => {
    const [row, angle] = [v * rows, 2 * Math.PI * u];
    const [plain, y] = vec2.lerp([], pointAt(Math.floor(row)), pointAt(Math.floor(row) + 1), row - Math.floor(row));
    const radius = Math.max(plain * (1 + (relief?.(angle, y) ?? 0)), LEAST_RADIUS);
    return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
  });
}

/** A ring of rectangular section, or with an `inner` radius of 0, a disc. */
export function ring(inner: number, outer: number, from: number, to: number, rounding = BEVEL): Corner[] {
  return [[inner, from], [outer, from, rounding], [outer, to, rounding], [inner, to]];
}

function cyclic<Item>(items: readonly Item[], index: number): Item {
  return items[(index + items.length) % items.length];
}

/** The points of a quadratic curve that cuts a corner. */
function round(before: Corner, [radius, y, rounding = BEVEL]: Corner, after: Corner): vec2[] {
  const corner: vec2 = [radius, y];
  if (!radius) return [corner];
  const [from, to] = [before, after].map((other) => {
    const end: vec2 = [other[0], other[1]];
    return vec2.lerp([], corner, end, Math.min(rounding / vec2.distance(corner, end), 0.49));
  });
  const steps = rounding > BEVEL ? Math.ceil(3 + 10 * rounding) : 1;
  return Array.from({ length: steps + 1 }, (_, i) => {
    return vec2.lerp([], vec2.lerp([], from, corner, i / steps), vec2.lerp([], corner, to, i / steps), i / steps);
  });
}
