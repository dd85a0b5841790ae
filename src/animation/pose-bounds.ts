import { VERSION } from '../assets/asset';
import type { Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { AFFINE_LENGTH } from '../math/affine';
import { emptyBox, enclosePoints, isEmptyBox, type Box } from '../math/box';

/** Enough about a mesh to bound any pose of it without visiting its vertices. */
interface MeshRanges {
  readonly version: Version;
  /** One past the highest joint that has any weight. */
  readonly jointCount: number;
  /** By joint: around the vertices that it moves. */
  readonly joints: ReadonlyMap<number, Box>;
  /** For each morph target: around its offsets. */
  readonly targets: readonly Box[];
}

const known = new WeakMap<Mesh, MeshRanges>();

export function rangesOf(mesh: Mesh): MeshRanges {
  if (known.get(mesh)?.version !== mesh[VERSION]) known.set(mesh, measure(mesh));
  return known.get(mesh)!;
}

function measure(mesh: Mesh): MeshRanges {
  const { positions, joints, weights, morphTargets = [] } = mesh.geometry;
  const boxes = new Map<number, Box>();
  let jointCount = 0;
  for (let i = 0; joints && weights && i < joints.length; i++) {
    if (!shareOf(weights, i)) continue;
    const start = 3 * (i >> 2);
    const joint = jointAt(joints, i);
    boxes.set(joint, enclosePoints(boxes.get(joint) ?? emptyBox(), positions, start, start + 3));
    jointCount = Math.max(jointCount, joint + 1);
  }
  const targets = morphTargets.map((target) => enclosePoints(emptyBox(), target.positions ?? []));
  return { version: mesh[VERSION], jointCount, joints: boxes, targets };
}

/** Joint number `i` as shaders use it. */
export function jointAt(joints: Float32Array, i: number): number {
  return Math.max(Math.trunc(joints[i]), 0);
}

/** Weight `i` as shaders use it: a share of its vertex's four. A vertex with no weight follows its first joint. */
export function shareOf(weights: Float32Array, i: number): number {
  const first = i & ~3;
  let sum = 0;
  for (let k = first; k < first + 4; k++) sum += Math.max(weights[k], 0);
  return sum ? Math.max(weights[i], 0) / sum : +(i === first);
}

const low = new Float64Array(3);
const high = new Float64Array(3);

/** A skinned vertex is a mean of where its joints carry it, so it lies within the box around all their boxes. */
export function boundPose(out: Box, mesh: Mesh, weights: Float32Array, palette: Float32Array | undefined): Box {
  const { joints, targets } = rangesOf(mesh);
  const { min, max } = out;
  for (let axis = 0; axis < 3; axis++) {
    low[axis] = high[axis] = 0;
    for (let i = 0; i < targets.length; i++) {
      if (!weights[i] || isEmptyBox(targets[i])) continue;
      const a = weights[i] * targets[i].min[axis];
      const b = weights[i] * targets[i].max[axis];
      low[axis] += Math.min(a, b);
      high[axis] += Math.max(a, b);
    }
    min[axis] = palette ? Infinity : mesh.bounds.min[axis] + low[axis];
    max[axis] = palette ? -Infinity : mesh.bounds.max[axis] + high[axis];
  }
  if (!palette) return out;

  for (let joint = 0; joint < palette.length / AFFINE_LENGTH; joint++) {
    const box = joints.get(joint);
    for (let row = 0, at = joint * AFFINE_LENGTH; box && row < 3; row++, at += 4) {
      let least = palette[at + 3];
      let most = least;
      for (let axis = 0; axis < 3; axis++) {
        const a = palette[at + axis] * (box.min[axis] + low[axis]);
        const b = palette[at + axis] * (box.max[axis] + high[axis]);
        least += Math.min(a, b);
        most += Math.max(a, b);
      }
      min[row] = Math.min(min[row], least);
      max[row] = Math.max(max[row], most);
    }
  }
  return out;
}
