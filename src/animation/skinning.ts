import { DiptychError } from '../backend/error';
import { AFFINE_LENGTH, affineFromMat4, applyParent } from '../math/affine';
import { checkInteger, checkType, type Owner } from '../math/checks';
import { SceneNode } from '../scene/scene-node';

/** The nodes that a mesh's `joints` count. */
export interface Skin {
  readonly joints: readonly SceneNode[];
  /** For each joint, 16 numbers: from the mesh's space to the joint's, as the mesh was modelled. Default: identity. */
  readonly inverseBindMatrices?: ArrayLike<number>;
}

/** A joint is a row of a texture, and every device has textures this tall. */
const MAX_JOINTS = 2048;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const matrix = new Float64Array(AFFINE_LENGTH);
const ancestor = new Float64Array(AFFINE_LENGTH);
const toOwn = new Float64Array(AFFINE_LENGTH);

/**
 * Where each joint carries a vertex, in the space of the node that draws the mesh. That node's own transform cancels
 * out, as glTF asks, and in double precision, so a figure far from the origin doesn't shake.
 */
export class JointPalette {
  readonly joints: readonly SceneNode[];
  /** A 3×4 matrix for each joint. */
  readonly matrices: Float32Array;
  /** Rises whenever `matrices` changes. */
  version = 0;
  readonly #inverseBinds: Float64Array;
  readonly #worlds: Float64Array;
  /** Parents first, so that a joint's place in the world is one product away from its parent's. */
  readonly #order: number[];
  readonly #parents: number[];

  constructor(owner: Owner, { joints, inverseBindMatrices: binds }: Skin) {
    const count = checkInteger(owner, 'the number of joints', joints?.length, 1, MAX_JOINTS);
    this.joints = joints.map((joint) => checkType(owner, 'a joint', joint, SceneNode as never, 'a node'));
    const numbers = binds && Float64Array.from(binds);
    if (numbers && !(numbers.length >= 16 * count && numbers.every(Number.isFinite))) {
      const message = `${owner}: its ${count} joints need ${16 * count} finite numbers as inverseBindMatrices.`;
      throw new DiptychError('invalid-skin', message);
    }

    this.matrices = new Float32Array(count * AFFINE_LENGTH);
    this.#worlds = new Float64Array(count * AFFINE_LENGTH);
    this.#inverseBinds = new Float64Array(count * AFFINE_LENGTH);
    for (let i = 0; i < count; i++) {
      affineFromMat4(this.#inverseBinds, i * AFFINE_LENGTH, numbers?.subarray(16 * i) ?? IDENTITY);
    }
    const depths = joints.map(depthOf);
    const places = new Map(joints.map((joint, i) => [joint, i]));
    this.#order = [...joints.keys()].sort((a, b) => depths[a] - depths[b]);
    this.#parents = joints.map(({ parent }) => places.get(parent!) ?? -1);
  }

  update(drawer: SceneNode): void {
    const { joints, matrices } = this;
    const worlds = this.#worlds;
    writeWorld(matrix, 0, drawer);
    invert(toOwn, matrix);

    let changed = false;
    for (let k = 0; k < joints.length; k++) {
      const i = this.#order[k];
      const at = i * AFFINE_LENGTH;
      const parent = this.#parents[i];
      if (parent >= 0 && joints[i].parent === joints[parent]) {
        joints[i].transform.writeAffine(worlds, at);
        applyParent(worlds, at, worlds, parent * AFFINE_LENGTH);
      } else {
        writeWorld(worlds, at, joints[i]);
      }

      for (let n = 0; n < AFFINE_LENGTH; n++) matrix[n] = this.#inverseBinds[at + n];
      applyParent(matrix, 0, worlds, at);
      applyParent(matrix, 0, toOwn, 0);
      for (let n = 0; n < AFFINE_LENGTH; n++) {
        changed ||= matrices[at + n] !== Math.fround(matrix[n]);
        matrices[at + n] = matrix[n];
      }
    }
    if (changed) this.version++;
  }
}

function depthOf(node: SceneNode): number {
  let depth = 0;
  for (let above = node.parent; above; above = above.parent) depth++;
  return depth;
}

function writeWorld(out: Float64Array, at: number, node: SceneNode): void {
  node.transform.writeAffine(out, at);
  for (let above = node.parent; above; above = above.parent) {
    above.transform.writeAffine(ancestor, 0);
    applyParent(out, at, ancestor, 0);
  }
}

/** A matrix that flattens space has no inverse, and gets zeros: its node shows nothing either way. */
function invert(out: Float64Array, m: Float64Array): void {
  for (let row = 0; row < 3; row++) {
    const a = (row + 1) % 3, b = (row + 2) % 3;
    out[4 * row] = m[4 + a] * m[8 + b] - m[4 + b] * m[8 + a];
    out[4 * row + 1] = m[8 + a] * m[b] - m[8 + b] * m[a];
    out[4 * row + 2] = m[a] * m[4 + b] - m[b] * m[4 + a];
  }
  const determinant = out[0] * m[0] + out[1] * m[4] + out[2] * m[8];
  for (let at = 0; at < AFFINE_LENGTH; at += 4) {
    for (let n = at; n < at + 3; n++) out[n] = determinant && out[n] / determinant;
    out[at + 3] = -(out[at] * m[3] + out[at + 1] * m[7] + out[at + 2] * m[11]);
  }
}
