import { vec3 } from 'gl-matrix';
import { cornersOf, type Topology } from '../geometry/topology';
import { STATE } from '../materials/material';
import { isMirrored } from '../math/affine';
import { grow } from '../math/grow';
import { capDistance, heightOver, keptSpan } from './section';
import type { Shape } from './shape';
import type { Plane, PickView } from './pick-view';
import { worldRadiusOf } from './widened';

/** The frustum's planes come first in a list, and any clip planes after them. */
const FRUSTUM_PLANES = 6;
const FRUSTUM_BITS = (1 << FRUSTUM_PLANES) - 1;
const UNKNOWN = -1;

const vertex = new Float64Array(3);

/** What a camera shows in a rectangle. Points here are in the world, measured from the origin of the view's ray. */
export class RectangleTest {
  readonly #view: PickView;
  readonly #halfWidth: number;
  readonly #halfHeight: number;
  /** The frustum, by the number of pixels by which it is widened. */
  readonly #frusta = new Map<number, Plane[]>();
  /** These four are of the shape being tested. */
  #shape!: Shape;
  #planes: Plane[] = [];
  /** For each vertex, a bit for each plane that it is outside of. */
  #codes = new Int32Array(0);
  #size = 3;

  /** The view is through the rectangle's centre. */
  constructor(view: PickView, halfWidth: number, halfHeight: number) {
    this.#view = view;
    this.#halfWidth = halfWidth;
    this.#halfHeight = halfHeight;
  }

  /** Whether the shape draws anything in the region. Lines and points reach `margin` pixels from their middles. */
  touches(shape: Shape, topology: Topology, margin: number): boolean {
    const { corners } = shape.triangles;
    // A cap is drawn in front of the back faces that it closes, and is counted through them.
    const cull = shape.isCapped || cornersOf(topology) < 3 ? 'none' : shape.material[STATE].cull;
    this.#begin(shape, topology, margin, worldRadiusOf(topology, shape.material));
    for (let at = 0; at < corners.length; at += this.#size) {
      if (this.#outsideAll(at)) continue;
      const points = this.#pointsOf(at);
      if (cull !== 'none' && !this.#shows(points, cull)) continue;
      if (!this.#outsideAny(at) || this.#planes.reduce(clipPolygon, points).length) return true;
    }
    return capDistance(keptSpan(this.#view.span, shape.planes), shape) !== undefined;
  }

  /** Whether all that the shape's clip planes keep of it is in the region. */
  holds(shape: Shape, topology: Topology): boolean {
    const { corners } = shape.triangles;
    this.#begin(shape, topology, 0, 0);
    const [frustum, cuts] = [this.#planes.slice(0, FRUSTUM_PLANES), this.#planes.slice(FRUSTUM_PLANES)];
    for (let at = 0; at < corners.length; at += this.#size) {
      if (!(this.#outsideAny(at) & FRUSTUM_BITS) || this.#outsideAll(at) & ~FRUSTUM_BITS) continue;
      const kept = cuts.reduce(clipPolygon, this.#pointsOf(at));
      if (kept.some((point) => frustum.some((plane) => distanceFrom(plane, point) < 0))) return false;
    }
    return true;
  }

  /** The frustum's four sides move out by `margin` pixels, and then by `radius` in the world. */
  #begin(shape: Shape, topology: Topology, margin: number, radius: number): void {
    const view = this.#view;
    const frustum = this.#frusta.get(margin) ?? view.frustum(this.#halfWidth + margin, this.#halfHeight + margin);
    const cuts = shape.planes.map((plane) => [...plane.normal, heightOver(plane, view.span.origin)]);
    const vertexCount = shape.triangles.positions.length / 3;
    this.#frusta.set(margin, frustum);
    this.#shape = shape;
    const moved = radius ? frustum.map(([x, y, z, w], i) => [x, y, z, i < 4 ? w + radius : w]) : frustum;
    this.#planes = moved.concat(cuts);
    this.#codes = grow(this.#codes, vertexCount).fill(UNKNOWN, 0, vertexCount);
    this.#size = cornersOf(topology);
  }

  /** The planes that every corner of an element is outside of. */
  #outsideAll(at: number): number {
    let bits = -1;
    for (let corner = at; corner < at + this.#size; corner++) bits &= this.#codeOf(corner);
    return bits;
  }

  #outsideAny(at: number): number {
    let bits = 0;
    for (let corner = at; corner < at + this.#size; corner++) bits |= this.#codeOf(corner);
    return bits;
  }

  #codeOf(corner: number): number {
    const index = this.#shape.triangles.corners[corner];
    if (this.#codes[index] !== UNKNOWN) return this.#codes[index];
    const planes = this.#planes;
    let code = 0;
    this.#place(vertex, index);
    for (let i = 0; i < planes.length; i++) if (distanceFrom(planes[i], vertex) < 0) code |= 1 << i;
    return (this.#codes[index] = code);
  }

  #pointsOf(at: number): vec3[] {
    const points = [];
    for (let i = 0; i < this.#size; i++) points.push(this.#place([0, 0, 0], this.#shape.triangles.corners[at + i]));
    return points;
  }

  #place(out: vec3, index: number): vec3 {
    const { triangles: { positions }, matrix: m } = this.#shape;
    const { origin } = this.#view.span;
    const x = positions[3 * index], y = positions[3 * index + 1], z = positions[3 * index + 2];
    for (let i = 0; i < 3; i++) out[i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + (m[12 + i] - origin[i]);
    return out;
  }

  /** Whether a triangle turns to the camera the side that isn't culled. */
  #shows([a, b, c]: vec3[], cull: 'back' | 'front'): boolean {
    const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
    const away = vec3.dot(normal, this.#view.isParallel ? this.#view.ahead : a);
    const isReversed = isMirrored(this.#shape.matrix as Float64Array, 0) !== (cull === 'front');
    return isReversed ? away > 0 : away < 0;
  }
}

function distanceFrom(plane: Plane, point: vec3): number {
  return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

/** Sutherland and Hodgman's clipping, which takes a line or a point as a polygon of two corners or of one. */
function clipPolygon(points: vec3[], plane: Plane): vec3[] {
  const kept: vec3[] = [];
  points.forEach((from, i) => {
    const to = points[(i + 1) % points.length];
    const start = distanceFrom(plane, from), end = distanceFrom(plane, to);
    if (start >= 0) kept.push(from);
    if (start < 0 !== end < 0) kept.push(vec3.lerp([], from, to, start / (start - end)));
  });
  return kept;
}
