import { mat3, quat, vec3, type mat4 } from 'gl-matrix';
import { Stateful } from '../base/stateful';
import {
  AFFINE_LENGTH,
  POSITION,
  ROTATION,
  SCALE,
  affineFromMat4,
  affineToMat4,
  applyParent,
  composeAffine,
  isMirrored,
} from '../math/affine';
import { checkAffine, checkChoice, checkNumber, checkVector, invalid, isFloat, spell } from '../math/checks';
import type { Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Mat4, Point, Quat, Vec3 } from '../math/vectors';

export const WRITE_LOCAL = Symbol('writeLocal');
export const SET_PART = Symbol('setPart');
export const MARK_CHANGED = Symbol('markChanged');

/** The node that a transform places. */
interface TransformOwner extends Owner {
  readonly parent: { readonly transform: Transform; readonly parent: TransformOwner['parent'] } | undefined;
  [MARK_CHANGED](): void;
}

export interface TransformOptions {
  position?: Vec3;
  /** A quaternion, `[x, y, z, w]`. */
  rotation?: Quat;
  scale?: Vec3;
}

/** @internal */
export const TRANSFORM_OPTIONS: OptionKinds<TransformOptions> = {
  position: 'object',
  rotation: 'object',
  scale: 'object',
};

/** The axes in the order in which they are turned about, each as the earlier turns have left it. */
export type EulerOrder = 'XYZ' | 'XZY' | 'YXZ' | 'YZX' | 'ZXY' | 'ZYX';

const EULER_ORDERS: readonly EulerOrder[] = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
/** The products of three turns differ only in the sign of the second term of each part of the quaternion. */
const XYZ_SIGNS = [1, -1, 1, -1];
const EULER_SIGNS = [XYZ_SIGNS, [-1, -1, 1, 1], [1, -1, -1, 1], [1, 1, -1, -1], [-1, 1, 1, -1], [-1, 1, -1, 1]];

/** A matrix is made by dividing by a quaternion's squared length, which overflows below about this. */
const MIN_SQUARED_LENGTH = 1e-300;
const UP = [0, 1, 0];
const basis = new Float64Array(9);
const right = basis.subarray(0, 3);
const above = basis.subarray(3, 6);
const back = basis.subarray(6);
const ahead = new Float64Array(3);
const turn = new Float64Array(4);
/** The matrix so far, then the next ancestor's. */
const chain = new Float64Array(2 * AFFINE_LENGTH);

function areFloats(x: unknown, y: unknown, z: unknown): boolean {
  return isFloat(x) && isFloat(y) && isFloat(z);
}

/** Carries a direction from the world into the space that `matrix` places. Its length is not kept. */
function toLocalDirection(matrix: Mat4, direction: Vec3): Vec3 {
  // The adjugate is the inverse times the determinant, and exists even where a scale is 0.
  const linear = mat3.fromMat4([], matrix as mat4);
  const sign = Math.sign(mat3.determinant(linear)) || 1;
  return vec3.scale([], vec3.transformMat3([], direction as vec3, mat3.adjoint([], linear)), sign);
}

/** A position, rotation and scale, relative to its node's parent. Every setter returns the transform. */
export class Transform extends Stateful {
  readonly #node: TransformOwner | undefined;
  readonly #parts = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
  /** Kept from `setMatrix` until the next edit, because position, rotation and scale can't hold a shear. */
  #matrix: Mat4 | undefined;
  #world: Float64Array | undefined;

  constructor(options?: TransformOptions);
  /** @internal */
  constructor(options: TransformOptions, node: TransformOwner);
  constructor(options: TransformOptions = {}, node?: TransformOwner) {
    super();
    // A node has checked its options, of which these are a part.
    const { position, rotation, scale } = node ? options : checkOptions('Transform', options, TRANSFORM_OPTIONS);
    this.#node = node;
    if (position) this.setPosition(...(checkVector(this.#owner, 'position', position, 3) as Point));
    if (rotation) this.#setQuaternion(checkVector(this.#owner, 'rotation', rotation, 4));
    if (scale) this.setScale(...(checkVector(this.#owner, 'scale', scale, 3) as Point));
  }

  get position(): Readonly<Point> {
    return this.#readPoint(POSITION);
  }

  get rotation(): readonly [x: number, y: number, z: number, w: number] {
    const parts = this.#parts;
    return Object.freeze([parts[ROTATION], parts[ROTATION + 1], parts[ROTATION + 2], parts[ROTATION + 3]] as const);
  }

  get scale(): Readonly<Point> {
    return this.#readPoint(SCALE);
  }

  /** From the node's own space to the world's, up to date at every read. The same array is returned each time. */
  get worldMatrix(): Float64Array {
    this[WRITE_LOCAL](chain, 0);
    for (let above = this.#node?.parent; above; above = above.parent) {
      above.transform[WRITE_LOCAL](chain, AFFINE_LENGTH);
      applyParent(chain, 0, chain, AFFINE_LENGTH);
    }
    return affineToMat4((this.#world ??= new Float64Array(16)), chain, 0);
  }

  get worldPosition(): Point {
    const world = this.worldMatrix;
    return [world[12], world[13], world[14]];
  }

  setPosition(x: number, y: number, z: number): this {
    if (!areFloats(x, y, z)) checkVector(this.#owner, 'position', [x, y, z], 3);
    const parts = this.#parts;
    parts[POSITION] = x;
    parts[POSITION + 1] = y;
    parts[POSITION + 2] = z;
    return this.#changed();
  }

  /** Takes a quaternion, which need not be of unit length. */
  setRotation(x: number, y: number, z: number, w: number): this {
    if (!areFloats(x, y, z) || !isFloat(w) || x * x + y * y + z * z + w * w < MIN_SQUARED_LENGTH) {
      throw invalid(this.#owner, 'rotation', spell([x, y, z, w]), 'a finite quaternion that is not zero');
    }
    const parts = this.#parts;
    parts[ROTATION] = x;
    parts[ROTATION + 1] = y;
    parts[ROTATION + 2] = z;
    parts[ROTATION + 3] = w;
    return this.#changed();
  }

  /** With one number, scales evenly. */
  setScale(x: number, y?: number, z?: number): this {
    if (y === undefined && z === undefined) y = z = x;
    if (!areFloats(x, y, z)) checkVector(this.#owner, 'scale', [x, y!, z!], 3);
    const parts = this.#parts;
    parts[SCALE] = x;
    parts[SCALE + 1] = y!;
    parts[SCALE + 2] = z!;
    return this.#changed();
  }

  /**
   * In radians. `'XYZ'`, the default, is a turn about X, then about the turned Y, then about the twice-turned Z. Each
   * order means what it does in three.js, and the arguments are always the angles about X, Y and Z.
   */
  setEuler(x: number, y: number, z: number, order?: EulerOrder): this {
    const signs = order === undefined && areFloats(x, y, z) ? XYZ_SIGNS : this.#checkEuler(x, y, z, order);
    const sinX = Math.sin(x / 2), sinY = Math.sin(y / 2), sinZ = Math.sin(z / 2);
    const cosX = Math.cos(x / 2), cosY = Math.cos(y / 2), cosZ = Math.cos(z / 2);
    const parts = this.#parts;
    parts[ROTATION] = sinX * cosY * cosZ + signs[0] * cosX * sinY * sinZ;
    parts[ROTATION + 1] = cosX * sinY * cosZ + signs[1] * sinX * cosY * sinZ;
    parts[ROTATION + 2] = cosX * cosY * sinZ + signs[2] * sinX * sinY * cosZ;
    parts[ROTATION + 3] = cosX * cosY * cosZ + signs[3] * sinX * sinY * sinZ;
    return this.#changed();
  }

  /** In radians, counter-clockwise as seen from the tip of `axis`. */
  setAxisAngle(axis: Vec3, angle: number): this {
    const length = vec3.length(checkVector(this.#owner, 'axis', axis, 3) as vec3);
    if (!length) throw invalid(this.#owner, 'the axis of rotation', spell(axis), 'a vector with some length');
    const k = Math.sin(checkNumber(this.#owner, 'angle', angle) / 2) / length;
    return this.setRotation(axis[0] * k, axis[1] * k, axis[2] * k, Math.cos(angle / 2));
  }

  /** Sets position, rotation and scale from a matrix. A shear in it holds until one of them is next set. */
  setMatrix(matrix: Mat4): this {
    const copy = Array.from(checkVector(this.#owner, 'matrix', matrix, 16));
    checkAffine(this.#owner, 'matrix', copy);
    affineFromMat4(chain, 0, copy);
    const scale = [0, 4, 8].map((at) => vec3.length(copy.slice(at)));
    if (isMirrored(chain, 0)) scale[0] *= -1;
    // The scale may still be refused, so it is set before anything else has changed.
    this.setScale(scale[0], scale[1], scale[2]).setPosition(copy[12], copy[13], copy[14]);
    this.#aim([-copy[8], -copy[9], -copy[10]], copy.slice(4, 7));
    this.#changed();
    this.#matrix = copy;
    return this;
  }

  /** Turns −Z towards a point in the world, keeping +Y as near to `up` as it can be. */
  lookAt(worldPoint: Vec3, up: Vec3 = UP): this {
    checkVector(this.#owner, 'the point to look at', worldPoint, 3);
    checkVector(this.#owner, 'up', up, 3);
    const parent = this.#node?.parent?.transform.worldMatrix;
    if (!parent) return this.#aim(vec3.subtract(ahead, worldPoint as vec3, this.#parts), up);
    const world = this.worldMatrix;
    for (let i = 0; i < 3; i++) ahead[i] = worldPoint[i] - world[12 + i];
    return this.#aim(toLocalDirection(parent, ahead), toLocalDirection(parent, up));
  }

  /** Turns −Z along a direction in the parent's space. A direction of no length changes nothing. */
  setDirection(direction: Vec3, up: Vec3 = UP): this {
    return this.#aim(checkVector(this.#owner, 'direction', direction, 3), checkVector(this.#owner, 'up', up, 3));
  }

  /** @internal Takes a clip's position, rotation or scale. A paused clip goes on setting it, which changes nothing. */
  [SET_PART](part: number, values: Float64Array, from = 0): void {
    const parts = this.#parts;
    let differs = !!this.#matrix;
    for (let at = part, end = part + (part === ROTATION ? 4 : 3); at < end; at++, from++) {
      differs ||= parts[at] !== values[from];
      parts[at] = values[from];
    }
    if (differs) this.#changed();
  }

  /** @internal Writes the matrix relative to the parent. */
  [WRITE_LOCAL](out: Float64Array, at: number): void {
    if (this.#matrix) affineFromMat4(out, at, this.#matrix);
    else composeAffine(out, at, this.#parts);
  }

  get #owner(): Owner {
    return this.#node ?? 'Transform';
  }

  /** It is apart so that `setEuler` stays short enough to be inlined, and its arguments need no boxes. */
  #checkEuler(x: number, y: number, z: number, order: EulerOrder = 'XYZ'): readonly number[] {
    if (!areFloats(x, y, z)) checkVector(this.#owner, 'the rotation', [x, y, z], 3);
    return EULER_SIGNS[EULER_ORDERS.indexOf(checkChoice(this.#owner, 'the order of the angles', order, EULER_ORDERS))];
  }

  #aim(direction: Vec3, up: Vec3): this {
    vec3.negate(back, direction as vec3);
    if (!vec3.length(back)) return this;
    vec3.cross(right, vec3.normalize(right, up as vec3), vec3.normalize(back, back));
    // Straight up or down, any right-hand side will do. This one keeps +X, as tilting a level camera would.
    if (vec3.length(right) < 1e-9) vec3.cross(right, Math.abs(back[2]) < 0.9 ? [0, 0, back[1] < 0 ? 1 : -1] : UP, back);
    vec3.cross(above, back, vec3.normalize(right, right));
    return this.#setQuaternion(quat.fromMat3(turn, basis));
  }

  /** Freezing a literal takes a quarter of the time that freezing a slice does. */
  #readPoint(at: number): Readonly<Point> {
    const parts = this.#parts;
    return Object.freeze([parts[at], parts[at + 1], parts[at + 2]] as const);
  }

  #setQuaternion(rotation: Quat): this {
    return this.setRotation(rotation[0], rotation[1], rotation[2], rotation[3]);
  }

  #changed(): this {
    this.#matrix = undefined;
    this.#node?.[MARK_CHANGED]();
    return this;
  }
}
