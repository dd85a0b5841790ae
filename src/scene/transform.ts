import { mat3, quat, vec3, type mat4 } from 'gl-matrix';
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
import { checkVector, invalid, type Owner } from '../math/checks';
import type { Mat4, Point, Quat, Vec3 } from '../math/vectors';

export const WRITE_LOCAL = Symbol('writeLocal');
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

const UP = [0, 1, 0];
const basis = new Float64Array(9);
const right = basis.subarray(0, 3);
const above = basis.subarray(3, 6);
const back = basis.subarray(6);
const ahead = new Float64Array(3);
const turn = new Float64Array(4);
/** The matrix so far, then the next ancestor's. */
const chain = new Float64Array(2 * AFFINE_LENGTH);

/** Carries a direction from the world into the space that `matrix` places. Its length is not kept. */
function toLocalDirection(matrix: Mat4, direction: Vec3): Vec3 {
  // The adjugate is the inverse times the determinant, and exists even where a scale is 0.
  const linear = mat3.fromMat4([], matrix as mat4);
  const sign = Math.sign(mat3.determinant(linear)) || 1;
  return vec3.scale([], vec3.transformMat3([], direction as vec3, mat3.adjoint([], linear)), sign);
}

/** A position, rotation and scale, relative to its node's parent. Every setter returns the transform. */
export class Transform {
  readonly #node: TransformOwner | undefined;
  readonly #parts = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
  /** Kept from `setMatrix` until the next edit, because position, rotation and scale can't hold a shear. */
  #matrix: Mat4 | undefined;
  #world: Float64Array | undefined;

  constructor(options?: TransformOptions);
  /** @internal */
  constructor(options: TransformOptions, node: TransformOwner);
  constructor({ position, rotation, scale }: TransformOptions = {}, node?: TransformOwner) {
    this.#node = node;
    if (position) this.setPosition(...(checkVector(this.#owner, 'position', position, 3) as Point));
    if (rotation) this.#setQuaternion(checkVector(this.#owner, 'rotation', rotation, 4));
    if (scale) this.setScale(...(checkVector(this.#owner, 'scale', scale, 3) as Point));
  }

  get position(): Readonly<Point> {
    return this.#parts.slice(POSITION, ROTATION) as Point;
  }

  get rotation(): readonly [x: number, y: number, z: number, w: number] {
    return this.#parts.slice(ROTATION, SCALE) as [number, number, number, number];
  }

  get scale(): Readonly<Point> {
    return this.#parts.slice(SCALE) as Point;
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
    if (!Number.isFinite(x + y + z)) checkVector(this.#owner, 'position', [x, y, z], 3);
    const parts = this.#parts;
    parts[POSITION] = x;
    parts[POSITION + 1] = y;
    parts[POSITION + 2] = z;
    return this.#changed();
  }

  /** Takes a quaternion, which need not be of unit length. */
  setRotation(x: number, y: number, z: number, w: number): this {
    const squared = x * x + y * y + z * z + w * w;
    if (!(squared > 0 && squared < Infinity)) {
      throw invalid(this.#owner, 'rotation', `[${[x, y, z, w]}]`, 'a finite quaternion that is not zero');
    }
    const parts = this.#parts;
    parts[ROTATION] = x;
    parts[ROTATION + 1] = y;
    parts[ROTATION + 2] = z;
    parts[ROTATION + 3] = w;
    return this.#changed();
  }

  /** With one number, scales evenly. */
  setScale(x: number, y = x, z = x): this {
    if (!Number.isFinite(x + y + z)) checkVector(this.#owner, 'scale', [x, y, z], 3);
    const parts = this.#parts;
    parts[SCALE] = x;
    parts[SCALE + 1] = y;
    parts[SCALE + 2] = z;
    return this.#changed();
  }

  /** In radians: a turn about X, then about the turned Y, then about the twice-turned Z. */
  setEuler(x: number, y: number, z: number): this {
    const sinX = Math.sin(x / 2), sinY = Math.sin(y / 2), sinZ = Math.sin(z / 2);
    const cosX = Math.cos(x / 2), cosY = Math.cos(y / 2), cosZ = Math.cos(z / 2);
    return this.setRotation(
      sinX * cosY * cosZ + cosX * sinY * sinZ,
      cosX * sinY * cosZ - sinX * cosY * sinZ,
      cosX * cosY * sinZ + sinX * sinY * cosZ,
      cosX * cosY * cosZ - sinX * sinY * sinZ,
    );
  }

  /** In radians, counter-clockwise as seen from the tip of `axis`. */
  setAxisAngle(axis: Vec3, angle: number): this {
    const k = Math.sin(angle / 2) / vec3.length(checkVector(this.#owner, 'axis', axis, 3) as vec3);
    return this.setRotation(axis[0] * k, axis[1] * k, axis[2] * k, Math.cos(angle / 2));
  }

  /** Sets position, rotation and scale from a matrix. A shear in it holds until one of them is next set. */
  setMatrix(matrix: Mat4): this {
    const copy = [...checkVector(this.#owner, 'matrix', matrix, 16)];
    affineFromMat4(chain, 0, copy);
    const scale = [0, 4, 8].map((at) => vec3.length(copy.slice(at)));
    if (isMirrored(chain, 0)) scale[0] *= -1;
    this.setPosition(copy[12], copy[13], copy[14]).setScale(scale[0], scale[1], scale[2]);
    this.setDirection([-copy[8], -copy[9], -copy[10]], copy.slice(4, 7));
    this.#matrix = copy;
    return this;
  }

  /** Turns −Z towards a point in the world, keeping +Y as near to `up` as it can be. */
  lookAt(worldPoint: Vec3, up: Vec3 = UP): this {
    checkVector(this.#owner, 'the point to look at', worldPoint, 3);
    const parent = this.#node?.parent?.transform.worldMatrix;
    if (!parent) return this.setDirection(vec3.subtract(ahead, worldPoint as vec3, this.#parts), up);
    const world = this.worldMatrix;
    for (let i = 0; i < 3; i++) ahead[i] = worldPoint[i] - world[12 + i];
    return this.setDirection(toLocalDirection(parent, ahead), toLocalDirection(parent, up));
  }

  /** Turns −Z along a direction in the parent's space. A direction of no length changes nothing. */
  setDirection(direction: Vec3, up: Vec3 = UP): this {
    vec3.negate(back, checkVector(this.#owner, 'direction', direction, 3) as vec3);
    if (!vec3.length(back)) return this;
    vec3.cross(right, vec3.normalize(right, up as vec3), vec3.normalize(back, back));
    // Straight up or down, any right-hand side will do. This one keeps +X, as tilting a level camera would.
    if (vec3.length(right) < 1e-9) vec3.cross(right, Math.abs(back[2]) < 0.9 ? [0, 0, back[1] < 0 ? 1 : -1] : UP, back);
    vec3.cross(above, back, vec3.normalize(right, right));
    return this.#setQuaternion(quat.fromMat3(turn, basis));
  }

  /** @internal Writes the matrix relative to the parent. */
  [WRITE_LOCAL](out: Float64Array, at: number): void {
    if (this.#matrix) affineFromMat4(out, at, this.#matrix);
    else composeAffine(out, at, this.#parts);
  }

  get #owner(): Owner {
    return this.#node ?? 'Transform';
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
