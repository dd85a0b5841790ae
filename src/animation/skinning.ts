import { mat4 } from 'gl-matrix';
import { DiptychError } from '../backend/error';
import { sameNumbers } from '../base/arrays';
import { nextVersion, NO_VERSION, type Version } from '../base/version';
import { AFFINE_LENGTH, affineFromMat4, applyParent, isMirrored, multiplyAffine } from '../math/affine';
import { checkInteger, checkType, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { INDEX, ROW, SceneNode, type NodeIndex } from '../scene/scene-node';
import { WRITE_LOCAL } from '../scene/transform';

/** The nodes that a mesh's `joints` count. */
export interface Skin {
  readonly joints: readonly SceneNode[];
  /** For each joint, 16 numbers: from the mesh's space to the joint's, as the mesh was modelled. Default: identity. */
  readonly inverseBindMatrices?: ArrayLike<number>;
}

/** A joint is a column of a texture, and every device has textures this wide. */
const MAX_JOINTS = 2048;

const SKIN_OPTIONS: OptionKinds<Skin> = { joints: 'object', inverseBindMatrices: 'object' };

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const matrix = new Float64Array(AFFINE_LENGTH);
const ancestor = new Float64Array(AFFINE_LENGTH);
const inverse = new Float64Array(16);
const fromWorld = new Float64Array(AFFINE_LENGTH);

/**
 * Where each joint carries a vertex. As glTF asks, the transform of the node that draws the mesh plays no part. The
 * results are measured from the first joint, in double precision, so a figure far from the origin doesn't shake.
 */
export class JointPalette {
  readonly joints: readonly SceneNode[];
  /** The 3×4 matrix from those results to the world. It is mirrored where the first joint is. */
  readonly placement = new Float64Array(AFFINE_LENGTH);
  /** A 3×4 matrix for each joint. */
  readonly matrices: Float32Array;
  /** Of `matrices`. */
  version = nextVersion();
  readonly #inverseBinds: Float64Array;
  #worlds: Float64Array | undefined;
  /** Parents first, so that a joint's place in the world is one product away from its parent's. */
  readonly #order: number[];
  readonly #parents: number[];
  /** The joints' rows in that index, as of that time. Reading them spares a frame from visiting the nodes. */
  readonly #rows: Uint32Array;
  #index: NodeIndex | undefined;
  #locatedAt = NO_VERSION;
  /** When the results were last worked out, and in which space. */
  #updatedAt = NO_VERSION;
  #space: SceneNode | undefined;

  constructor(owner: Owner, skin: Skin) {
    const { joints, inverseBindMatrices: binds } = checkOptions(`The skin of ${owner}`, skin, SKIN_OPTIONS);
    const count = checkInteger(owner, 'the number of joints', joints?.length, 1, MAX_JOINTS);
    for (const joint of joints) checkType(owner, 'a joint', joint, SceneNode as never, 'a node');
    this.joints = Object.freeze([...joints]);
    const numbers = binds && Float64Array.from(binds);
    if (numbers && !(numbers.length >= 16 * count && numbers.every(Number.isFinite))) {
      const message = `${owner}: its ${count} joints need ${16 * count} finite numbers as inverseBindMatrices.`;
      throw new DiptychError('invalid-skin', message);
    }

    this.matrices = new Float32Array(count * AFFINE_LENGTH);
    this.#rows = new Uint32Array(count);
    const own = new Float64Array(count * AFFINE_LENGTH);
    for (let i = 0; i < count; i++) affineFromMat4(own, i * AFFINE_LENGTH, numbers?.subarray(16 * i) ?? IDENTITY);
    this.#inverseBinds = binds ? shared(binds, own) : own;
    const depths = joints.map(depthOf);
    const places = new Map(joints.map((joint, i) => [joint, i]));
    this.#order = [...joints.keys()].sort((a, b) => depths[a] - depths[b]);
    this.#parents = joints.map(({ parent }) => places.get(parent!) ?? -1);
  }

  /** With a `space`, `matrices` give positions in that node's own, unless that is flat or inside out. */
  update(space: SceneNode | undefined): void {
    const { matrices } = this;
    const index = this.#locateJoints();
    const rows = this.#rows;
    let movedAt = space ? lastMoveOf(space) : NO_VERSION;
    for (let i = 0; i < rows.length; i++) movedAt = Math.max(movedAt, index?.placedAt(rows[i]) ?? Infinity);
    if (movedAt < this.#updatedAt && space === this.#space) return;
    this.#updatedAt = nextVersion();
    this.#space = space;
    const arePlaced = movedAt < Infinity;
    const worlds = arePlaced ? index!.matrices : this.#writeWorlds();
    const first = this.#order[0];
    const onlyShifts = this.#place(worlds, (arePlaced ? rows[first] : first) * AFFINE_LENGTH, space);

    let hasChanged = false;
    for (let i = 0, at = 0; i < rows.length; i++, at += AFFINE_LENGTH) {
      multiplyAffine(matrix, 0, worlds, arePlaced ? rows[i] * AFFINE_LENGTH : at, this.#inverseBinds, at);
      if (onlyShifts) for (let n = 3; n < AFFINE_LENGTH; n += 4) matrix[n] += fromWorld[n];
      else applyParent(matrix, 0, fromWorld, 0);
      for (let n = 0; n < AFFINE_LENGTH && !hasChanged; n++) hasChanged = matrices[at + n] !== Math.fround(matrix[n]);
      for (let n = 0; n < AFFINE_LENGTH; n++) matrices[at + n] = matrix[n];
    }
    if (hasChanged) this.version = nextVersion();
  }

  /** Gives the index of the scene that has all of the joints, if one has, and fills `#rows`. */
  #locateJoints(): NodeIndex | undefined {
    const { joints } = this;
    const index = joints[0][INDEX];
    if (!index || (index === this.#index && index.removedAt < this.#locatedAt)) return index;
    for (const joint of joints) if (joint[INDEX] !== index) return undefined;
    for (let i = 0; i < joints.length; i++) this.#rows[i] = joints[i][ROW];
    this.#locatedAt = nextVersion();
    return (this.#index = index);
  }

  /** For joints whose scene doesn't have their world matrices. */
  #writeWorlds(): Float64Array {
    const { joints } = this;
    const worlds = (this.#worlds ??= new Float64Array(joints.length * AFFINE_LENGTH));
    for (let k = 0; k < joints.length; k++) {
      const i = this.#order[k];
      const parent = this.#parents[i];
      if (parent >= 0 && joints[i].parent === joints[parent]) {
        joints[i].transform[WRITE_LOCAL](worlds, i * AFFINE_LENGTH);
        applyParent(worlds, i * AFFINE_LENGTH, worlds, parent * AFFINE_LENGTH);
      } else {
        writeWorld(worlds, i * AFFINE_LENGTH, joints[i]);
      }
    }
    return worlds;
  }

  /** Chooses `placement` and its inverse from the first joint, at `worlds[at]`. True if they only translate. */
  #place(worlds: Float64Array, at: number, space: SceneNode | undefined): boolean {
    const { placement } = this;
    multiplyAffine(matrix, 0, worlds, at, this.#inverseBinds, this.#order[0] * AFFINE_LENGTH);
    const mirrored = isMirrored(matrix, 0);
    const own = space?.transform.worldMatrix;
    if (own && mat4.invert(inverse, own)) {
      affineFromMat4(placement, 0, own);
      affineFromMat4(fromWorld, 0, inverse);
      if (isMirrored(placement, 0) === mirrored) return false;
    }
    placement.fill(0);
    fromWorld.fill(0);
    for (let axis = 0; axis < 3; axis++) {
      const sign = mirrored && !axis ? -1 : 1;
      placement[5 * axis] = fromWorld[5 * axis] = sign;
      placement[4 * axis + 3] = worlds[at + 4 * axis + 3];
      fromWorld[4 * axis + 3] = -sign * placement[4 * axis + 3];
    }
    return !mirrored;
  }
}

const sharedBinds = new WeakMap<object, Float64Array>();

/** The copies of a model read one array, which then stays in the processor's cache. */
function shared(source: object, own: Float64Array): Float64Array {
  const known = sharedBinds.get(source);
  if (known && sameNumbers(known, own)) return known;
  sharedBinds.set(source, own);
  return own;
}

/** `Infinity` unless the node's scene is up to date, and so has its world matrix. */
function lastMoveOf(node: SceneNode): Version {
  return node[INDEX]?.placedAt(node[ROW]) ?? Infinity;
}

function depthOf(node: SceneNode): number {
  let depth = 0;
  for (let above = node.parent; above; above = above.parent) depth++;
  return depth;
}

function writeWorld(out: Float64Array, at: number, node: SceneNode): void {
  node.transform[WRITE_LOCAL](out, at);
  for (let above = node.parent; above; above = above.parent) {
    above.transform[WRITE_LOCAL](ancestor, 0);
    applyParent(out, at, ancestor, 0);
  }
}
