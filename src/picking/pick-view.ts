/** What a camera shows at one position, for any projection matrix. */
import { mat4, vec3, vec4 } from 'gl-matrix';
import type { Rectangle } from '../backend/resources';
import { unproject, writeEye } from '../math/projection';
import type { Point, Vec2 } from '../math/vectors';
import { aspectOf, readCamera, type Camera } from '../scene/camera';
import type { Span } from './triangle-tree';

/** The weights of x, y and z, and then a constant. */
export type Plane = number[];

export class PickView {
  /** The ray through the position. Its direction has length 1, and it is cut to what the camera shows. */
  readonly span: Span;
  /** The way that the camera faces, of length 1. */
  readonly ahead: Point;
  readonly isParallel: boolean;
  /** The CSS pixels that a unit of the world takes where clip w is 1. */
  readonly pixelsPerUnit: number;
  /**
   * From the world, measured from the ray's origin, to clip space with x and y in CSS pixels from the position. The ray
   * is where x and y are 0.
   */
  readonly #toPixels: number[];
  readonly #rows: Plane[];
  /** Clip z and w at the ray's origin, and how much each grows for a unit along it. */
  readonly #depth: [z: number, w: number, zStep: number, wStep: number];

  constructor(camera: Camera, [x, y]: Vec2, { x: left, y: top, width, height }: Rectangle) {
    const [view, projection] = [new Float64Array(16), new Float64Array(16)];
    readCamera(camera, aspectOf({ width, height }), view, projection);
    const [right, up, z, w] = rowsOf(projection);
    const across = w.map((weight, i) => (width / 2) * (right[i] + weight) - (x - left) * weight);
    const down = w.map((weight, i) => (height / 2) * (weight - up[i]) - (y - top) * weight);

    // A perspective ray starts at the eye, and a parallel one in the camera's plane.
    const [origin, direction, eye]: Point[] = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
    const [clipX, clipY] = [(2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height];
    unproject(origin, projection, clipX, clipY, 0);
    unproject(direction, projection, clipX, clipY, 1);
    vec3.normalize(direction, vec3.subtract(direction, direction, origin));
    writeEye(eye, view);
    const atOrigin = (plane: Plane): number => vec3.dot(plane, origin) + plane[3];
    const [z0, w0, zStep, wStep] = [atOrigin(z), atOrigin(w), vec3.dot(z, direction), vec3.dot(w, direction)];
    this.#depth = [z0, w0, zStep, wStep];

    const turn = (vector: ArrayLike<number>): Point =>
      [0, 4, 8].map((at) => vector[0] * view[at] + vector[1] * view[at + 1] + vector[2] * view[at + 2]) as Point;
    this.#rows = [across, down, z, w].map((plane) => [...turn(plane), atOrigin(plane)]);
    this.#toPixels = mat4.transpose([], this.#rows.flat()) as number[];
    this.ahead = turn([0, 0, -1]);
    this.isParallel = !projection[11];
    this.pixelsPerUnit = (height / 2) * Math.abs(projection[5]);
    this.span = {
      origin: vec3.add([], eye, turn(origin)) as Point,
      direction: turn(direction),
      ...rangeAbove([z0, zStep], [w0 - z0, wStep - zStep]),
    };
  }

  /** From a space that `matrix` places in the world to clip space, with x and y in CSS pixels from the position. */
  toPixels(matrix: mat4): mat4 {
    const near = Array.from(matrix);
    for (let axis = 0; axis < 3; axis++) near[12 + axis] -= this.span.origin[axis];
    return mat4.multiply(near, this.#toPixels, near);
  }

  /** How far along the ray a depth lies, given as clip z over clip w. */
  distanceAt(depth: number): number {
    const [z, w, zStep, wStep] = this.#depth;
    return (depth * w - z) / (zStep - depth * wStep);
  }

  /**
   * The four sides, then the near and the far plane, of what shows within so many CSS pixels across and down from the
   * position. They are measured from the ray's origin, and are positive on the inside.
   */
  frustum(reachAcross: number, reachDown: number): Plane[] {
    const [across, down, z, w] = this.#rows;
    const sides = [across, down].flatMap((row, axis) => [1, -1].map((sign) => {
      const plane = w.map((weight, i) => (axis ? reachDown : reachAcross) * weight + sign * row[i]);
      return vec4.scale(plane, plane, 1 / vec3.length(plane)) as Plane;
    }));
    return [...sides, z, w.map((weight, i) => weight - z[i])];
  }

  /** A test of whether a sphere in the world may show within that reach. */
  nearby(reachAcross: number, reachDown: number): (x: number, y: number, z: number, radius: number) => boolean {
    const [ox, oy, oz] = this.span.origin;
    const sides = this.frustum(reachAcross, reachDown).slice(0, 4);
    return (x, y, z, radius) => {
      for (const side of sides) {
        if (side[0] * (x - ox) + side[1] * (y - oy) + side[2] * (z - oz) + side[3] < -radius) return false;
      }
      return true;
    };
  }
}

function rowsOf(matrix: ArrayLike<number>): Plane[] {
  return [0, 1, 2, 3].map((row) => [0, 4, 8, 12].map((column) => matrix[column + row]));
}

/** Where no line is negative. Each is its value at 0 and its slope. An oblique near plane can leave no such place. */
function rangeAbove(...lines: [start: number, slope: number][]): { near: number; far: number } {
  let near = -Infinity, far = Infinity;
  for (const [start, slope] of lines) {
    if (slope > 0) near = Math.max(near, -start / slope);
    else if (slope < 0) far = Math.min(far, -start / slope);
    else if (start < 0) far = -Infinity;
  }
  return near <= far ? { near, far } : { near: 0, far: 0 };
}
