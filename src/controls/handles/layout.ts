/** Where the handles of a node lie in the world. Drawing and grabbing both follow the same points. */
import { vec3 } from 'gl-matrix';
import type { Size } from '../../frame/view-target';
import { writeEye } from '../../math/projection';
import type { Point } from '../../math/vectors';
import { aspectOf, readCamera, type Camera } from '../../scene/camera';
import type { SceneNode } from '../../scene/scene-node';
import type { HandleMode } from './settings';

export interface Handle {
  /** An `'axis'` is a line, a `'plane'` a square across its axis, a `'ring'` goes around its axis. */
  readonly shape: 'axis' | 'plane' | 'ring' | 'centre';
  /** 0 to 2 for X, Y and Z, or `TO_EYE`. */
  readonly axis: number;
  /** The outline in the world, as of the last `trace`. */
  readonly points: Point[];
  isShown: boolean;
}

export const TO_EYE = 3;

const RING_POINTS = 49;
/** Lengths as shares of the handles' size. */
const AXIS_START = 0.2;
const SQUARE = [[0.3, 0.3], [0.55, 0.3], [0.55, 0.55], [0.3, 0.55], [0.3, 0.3]];
const OUTER_RING = 1.2;
/** A ring shows as far as this behind its centre, so that it is whole when it faces the eye. */
const RING_DEPTH = 0.3;
/** Past these cosines with the way to the eye, an axis or a plane is too nearly end on to drag along. */
const END_ON = 0.985;
const EDGE_ON = 0.2;

const RIGHT = [1, 0, 0];
const UP = [0, 1, 0];
const view = new Float64Array(16);
const projection = new Float64Array(16);
const [first, second] = [new Float64Array(3), new Float64Array(3)];

function handle(shape: Handle['shape'], axis: number, length: number): Handle {
  return { shape, axis, points: Array.from({ length }, (): Point => [0, 0, 0]), isShown: false };
}

const each = (shape: Handle['shape'], length: number): Handle[] => [0, 1, 2].map((axis) => handle(shape, axis, length));

export class Layout {
  /** Those of each mode, from the bottom up. */
  readonly handles: Record<HandleMode, readonly Handle[]> = {
    move: [...each('plane', SQUARE.length), ...each('axis', 2), handle('centre', TO_EYE, 1)],
    turn: [handle('ring', TO_EYE, RING_POINTS), ...each('ring', RING_POINTS)],
    scale: [...each('axis', 2), handle('centre', TO_EYE, 1)],
  };

  readonly origin: Point = [0, 0, 0];
  /** X, Y, Z and the way to the eye, each of length 1. */
  readonly axes: Point[] = [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]];
  /** The way that the camera faces, reversed. */
  readonly back: Point = [0, 0, 0];
  /** The handles' size in the world. */
  length = 1;

  /** Sets the origin and the axes, and a length that shows as `size` pixels. False if the node is behind the camera. */
  place(node: SceneNode, isLocal: boolean, camera: Camera, area: Size, size: number): boolean {
    const { origin, axes, back } = this;
    const world = node.transform.worldMatrix;
    readCamera(camera, aspectOf(area), view, projection);
    for (let axis = 0; axis < 3; axis++) {
      origin[axis] = world[12 + axis];
      back[axis] = view[4 * axis + 2];
      vec3.normalize(axes[axis], vec3.set(first, world[4 * axis], world[4 * axis + 1], world[4 * axis + 2]));
      if (!isLocal || !vec3.squaredLength(axes[axis])) axes[axis].fill(0)[axis] = 1;
    }
    writeEye(first, view);
    vec3.subtract(first, first, origin);
    vec3.normalize(axes[TO_EYE], projection[11] ? first : back);
    const w = projection[15] - projection[11] * vec3.dot(first, back);
    this.length = (2 * w * size) / (projection[5] * area.height);
    return this.length > 0 && this.length < Infinity;
  }

  /** Works out a handle's points. An axis is drawn `stretch` times as long. */
  trace(target: Handle, stretch: number): void {
    const { origin, axes, length } = this;
    const { shape, axis, points } = target;
    const facing = Math.abs(vec3.dot(axes[axis], axes[TO_EYE]));
    target.isShown = shape === 'axis' ? facing < END_ON : shape !== 'plane' || facing > EDGE_ON;
    if (shape === 'centre') vec3.copy(points[0], origin);
    if (shape === 'ring') this.#traceRing(target);
    if (shape === 'axis') {
      vec3.scaleAndAdd(points[0], origin, axes[axis], AXIS_START * length * stretch);
      vec3.scaleAndAdd(points[1], origin, axes[axis], length * stretch);
    }
    for (let i = 0; shape === 'plane' && i < points.length; i++) {
      vec3.scaleAndAdd(points[i], origin, axes[(axis + 1) % 3], SQUARE[i][0] * length);
      vec3.scaleAndAdd(points[i], points[i], axes[(axis + 2) % 3], SQUARE[i][1] * length);
    }
  }

  /** Leaves out the far side, which would cross the other rings. */
  #traceRing({ axis, points }: Handle): void {
    const normal = this.axes[axis];
    const radius = this.length * (axis === TO_EYE ? OUTER_RING : 1);
    const tilt = vec3.length(vec3.cross(second, normal, this.axes[TO_EYE]));
    if (tilt < RING_DEPTH) vec3.cross(second, normal, Math.abs(normal[1]) < 0.9 ? UP : RIGHT);
    vec3.cross(first, vec3.normalize(second, second), normal);
    const halfArc = Math.acos(Math.max(-RING_DEPTH / tilt, -1));
    for (let i = 0; i < points.length; i++) {
      const angle = halfArc * ((2 * i) / (points.length - 1) - 1);
      vec3.scaleAndAdd(points[i], this.origin, first, radius * Math.cos(angle));
      vec3.scaleAndAdd(points[i], points[i], second, radius * Math.sin(angle));
    }
  }
}
