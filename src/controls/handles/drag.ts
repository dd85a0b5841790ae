import { mat3, mat4, quat, vec2, vec3 } from 'gl-matrix';
import type { Rectangle } from '../../backend/resources';
import type { Point } from '../../math/vectors';
import { cameraRay } from '../../picking';
import type { Camera } from '../../scene/camera';
import type { SceneNode } from '../../scene/scene-node';
import { shareAlong } from './grab';
import { TO_EYE, type Handle, type Layout } from './layout';
import type { HandleMode, HandleSnap } from './settings';

/** What was grabbed, and where. */
export interface Grab {
  readonly node: SceneNode;
  readonly mode: HandleMode;
  readonly handle: Handle;
  readonly camera: Camera;
  readonly viewport: Rectangle;
  readonly position: vec2;
}

/** Below this cosine with the way to the eye, a ring is too thin to follow, and is rolled like a wheel instead. */
const THIN_RING = 0.25;
/** A drag can't flatten a node or turn it inside out. */
const LEAST_FACTOR = 0.01;
/** Dragging the centre this many CSS pixels right or up doubles the scale. */
const PIXELS_TO_DOUBLE = 100;

const round = (value: number, step: number | undefined): number => (step ? step * Math.round(value / step) : value);

/** One drag of a handle. Each move is worked out from where the drag began, so that no error adds up. */
export class Drag {
  readonly grab: Grab;
  /** The handles' size in the world. It holds through the drag, or the grabbed point would slide along its handle. */
  readonly length: number;
  /** How much the node has been scaled. */
  factor = 1;
  readonly #origin: Point;
  readonly #axes: Point[];
  readonly #back: Point;
  readonly #position: Readonly<Point>;
  readonly #rotation: readonly [x: number, y: number, z: number, w: number];
  readonly #scale: Readonly<Point>;
  /** From directions in the world to those in the parent's space. */
  readonly #toParent: mat3;
  readonly #isRolled: boolean;
  /** From the origin to the point that was grabbed. */
  readonly #grip: vec3 | undefined;

  constructor(grab: Grab, { origin, axes, back, length }: Layout) {
    const { transform, parent } = grab.node;
    const { shape, axis } = grab.handle;
    this.grab = grab;
    this.length = length;
    this.#origin = [...origin];
    this.#axes = axes.map((each) => [...each]);
    this.#back = [...back];
    this.#position = transform.position;
    this.#rotation = transform.rotation;
    this.#scale = transform.scale;
    // Under a parent that is flat, the matrix is zero, and nothing moves.
    const fromParent = mat3.fromMat4([], parent?.transform.worldMatrix ?? mat4.identity([]));
    this.#toParent = mat3.invert([], fromParent) ?? new Float64Array(9);
    this.#isRolled = shape === 'ring' && Math.abs(vec3.dot(axes[axis], axes[TO_EYE])) < THIN_RING;
    this.#grip = this.#reach(grab.position);
  }

  get hasChanged(): boolean {
    const { position, rotation, scale } = this.grab.node.transform;
    return `${[position, rotation, scale]}` !== `${[this.#position, this.#rotation, this.#scale]}`;
  }

  /** Where the pointer is past the horizon of what it slides on, the node stays as it is. */
  follow(position: vec2, snap: HandleSnap): void {
    const [from, to] = [this.#grip, this.#reach(position)];
    if (!from || !to) return;
    if (this.grab.mode === 'move') this.#move(vec3.subtract(to, to, from), snap.move);
    else if (this.grab.mode === 'turn') this.#turn(from, to, snap.turn);
    else this.#stretch(from, to, vec2.subtract([], position, this.grab.position), snap.scale);
  }

  undo(): void {
    this.grab.node.transform.setPosition(...this.#position).setRotation(...this.#rotation).setScale(...this.#scale);
  }

  #move(shift: vec3, step: number | undefined): void {
    const { shape, axis: own } = this.grab.handle;
    if (step || shape !== 'centre') {
      const parts = [0, 1, 2].map((axis) => {
        const isFree = shape === 'centre' || (axis === own) === (shape === 'axis');
        return isFree ? round(vec3.dot(shift, this.#axes[axis]), step) : 0;
      });
      vec3.transformMat3(shift, parts, this.#axes.slice(0, 3).flat());
    }
    vec3.add(shift, vec3.transformMat3(shift, shift, this.#toParent), this.#position as Point);
    this.grab.node.transform.setPosition(shift[0], shift[1], shift[2]);
  }

  #turn(from: vec3, to: vec3, step: number | undefined): void {
    const axis = this.#axes[this.grab.handle.axis];
    const tangent = vec3.normalize([], vec3.cross([], axis, this.#axes[TO_EYE]));
    const angle = this.#isRolled
      ? vec3.dot(vec3.subtract(to, to, from), tangent) / this.length
      : Math.atan2(vec3.dot(vec3.cross([], from, to), axis), vec3.dot(from, to));
    // A mirror reverses the sense of a turn.
    const sense = Math.sign(mat3.determinant(this.#toParent));
    const inParent = vec3.normalize([], vec3.transformMat3([], axis, this.#toParent));
    const turn = quat.setAxisAngle([], inParent, sense * round(angle, step));
    const [x, y, z, w] = quat.multiply(turn, turn, [...this.#rotation]);
    this.grab.node.transform.setRotation(x, y, z, w);
  }

  #stretch(from: vec3, to: vec3, pixels: vec2, step: number | undefined): void {
    const { shape, axis: own } = this.grab.handle;
    const alongAxis = vec3.dot(to, from) / vec3.squaredLength(from);
    const factor = shape === 'axis' ? alongAxis : 2 ** ((pixels[0] - pixels[1]) / PIXELS_TO_DOUBLE);
    this.factor = Math.max(1 + round(factor - 1, step) || 0, LEAST_FACTOR);
    const [x, y, z] = this.#scale.map((scale, axis) => scale * (own === axis || own === TO_EYE ? this.factor : 1));
    this.grab.node.transform.setScale(x, y, z);
  }

  /** From the origin to the point of the handle's line or plane that shows at a position, or nearest to it. */
  #reach(position: vec2): vec3 | undefined {
    const { camera, viewport, handle: { shape, axis } } = this.grab;
    const along = this.#axes[axis];
    if (shape === 'axis') {
      const ends = [0, this.length].map((distance) => vec3.scaleAndAdd([], this.#origin, along, distance));
      const [from, to] = ends.map((end) => camera.project(end, viewport).slice(0, 2));
      position = vec2.lerp([], from, to, shareAlong(from, to, position));
    }
    const ray = cameraRay(camera, position, viewport);
    const direction = ray.direction as vec3;
    const offset = vec3.subtract([], ray.origin as vec3, this.#origin);
    let normal: vec3 = shape === 'centre' || this.#isRolled ? this.#back : along;
    // The ray now passes through the axis, and so meets any plane that holds the axis there.
    if (shape === 'axis') normal = vec3.scaleAndAdd([], direction, along, -vec3.dot(direction, along));
    const distance = -vec3.dot(offset, normal) / vec3.dot(direction, normal);
    const isSeen = distance >= ray.near && distance <= ray.far && distance < Infinity;
    return isSeen ? vec3.scaleAndAdd(offset, offset, direction, distance) : undefined;
  }
}
