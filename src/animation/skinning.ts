import { mat4 } from 'gl-matrix';
import { DiptychError } from '../backend/error';
import { nextVersion } from '../base/version';
import { AFFINE_LENGTH, affineFromMat4, applyParent } from '../math/affine';
import { checkInteger, checkType, type Owner } from '../math/checks';
import type { Point } from '../math/vectors';
import { SceneNode } from '../scene/scene-node';
import { WRITE_LOCAL } from '../scene/transform';

/** The nodes that a mesh's `joints` count. */
export interface Skin {
  readonly joints: readonly SceneNode[];
  /** For each joint, 16 numbers: from the mesh's space to the joint's, as the mesh was modelled. Default: identity. */
  readonly inverseBindMatrices?: ArrayLike<number>;
}

/** A joint is a row of a texture, and every device has textures this tall. */
const MAX_JOINTS = 2048;

/** `offset` moves in steps of this length, so it stays 0 for a skeleton that is near its primitive. */
const OFFSET_STEP = 1024;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const matrix = new Float64Array(AFFINE_LENGTH);
const ancestor = new Float64Array(AFFINE_LENGTH);
const inverse = new Float64Array(16);
const toOwn = new Float64Array(AFFINE_LENGTH);

/**
 * Where each joint carries a vertex, in the space of the node that draws the mesh. That node's own transform cancels
 * out, as glTF asks, and in double precision, so a figure far from the origin doesn't shake.
 */
export class JointPalette {
  readonly joints: readonly SceneNode[];
  /** A point near the first joint, in that space. It keeps `matrices` small, and so precise as floats. */
  readonly offset: Point = [0, 0, 0];
  /** A 3×4 matrix for each joint, whose results are measured from `offset`. */
  readonly matrices: Float32Array;
  /** Of `matrices`. */
  version = nextVersion();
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

  /** Unless `usesOffset`, `offset` is 0, and `matrices` give positions in the drawing node's space as they are. */
  update(drawer: SceneNode, usesOffset: boolean): void {
    const { joints, matrices, offset } = this;
    const worlds = this.#worlds;
    // A matrix that flattens space has no inverse. Its node shows nothing, so zeros will do.
    affineFromMat4(toOwn, 0, mat4.invert(inverse, drawer.transform.worldMatrix) ?? inverse.fill(0));

    let changed = false;
    for (let k = 0; k < joints.length; k++) {
      const i = this.#order[k];
      const at = i * AFFINE_LENGTH;
      const parent = this.#parents[i];
      if (parent >= 0 && joints[i].parent === joints[parent]) {
        joints[i].transform[WRITE_LOCAL](worlds, at);
        applyParent(worlds, at, worlds, parent * AFFINE_LENGTH);
      } else {
        writeWorld(worlds, at, joints[i]);
      }

      for (let n = 0; n < AFFINE_LENGTH; n++) matrix[n] = this.#inverseBinds[at + n];
      applyParent(matrix, 0, worlds, at);
      applyParent(matrix, 0, toOwn, 0);
      for (let axis = 0; axis < 3; axis++) {
        if (k === 0) offset[axis] = usesOffset ? Math.round(matrix[4 * axis + 3] / OFFSET_STEP) * OFFSET_STEP : 0;
        matrix[4 * axis + 3] -= offset[axis];
      }
      for (let n = 0; n < AFFINE_LENGTH; n++) {
        changed ||= matrices[at + n] !== Math.fround(matrix[n]);
        matrices[at + n] = matrix[n];
      }
    }
    if (changed) this.version = nextVersion();
  }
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
