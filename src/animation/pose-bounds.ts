import { VERSION } from '../assets/asset';
import type { Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { AFFINE_LENGTH, boxToExtent } from '../math/affine';
import { emptyBox, enclosePoints, isEmptyBox, type Box } from '../math/box';

/** Enough about a mesh to bound any pose of it without visiting its vertices. */
interface MeshRanges {
  readonly version: Version;
  /** One past the highest joint that has any weight. */
  readonly jointCount: number;
  /** For each joint that has any weight: its number, then the centre and half size of the vertices that it moves. */
  readonly joints: Float64Array;
  /** For each morph target: around its offsets. */
  readonly targets: readonly Box[];
}

const JOINT_LENGTH = 7;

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
  const extents = [...boxes].flatMap(([joint, box]) => [joint, ...boxToExtent(new Float64Array(6), box, 0)]);
  return { version: mesh[VERSION], jointCount, joints: Float64Array.from(extents), targets };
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

  for (let row = 0; row < 3; row++) {
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < joints.length; i += JOINT_LENGTH) {
      const at = joints[i] * AFFINE_LENGTH + 4 * row;
      if (at >= palette.length) continue;
      let centre = palette[at + 3];
      let reach = 0;
      for (let axis = 0; axis < 3; axis++) {
        centre += palette[at + axis] * (joints[i + 1 + axis] + (high[axis] + low[axis]) / 2);
        reach += Math.abs(palette[at + axis]) * (joints[i + 4 + axis] + (high[axis] - low[axis]) / 2);
      }
      if (centre - reach < least) least = centre - reach;
      if (centre + reach > most) most = centre + reach;
    }
    min[row] = least;
    max[row] = most;
  }
  return out;
}
