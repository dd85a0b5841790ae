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
  const targets = morphTargets.map((target) => enclosePoints(emptyBox(), target.positions ?? new Float32Array(0)));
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

/** The centre and half size of how far the morph targets may move a vertex. */
const shift = new Float64Array(6);

export function boundPose(out: Box, mesh: Mesh, weights: Float32Array, palette: Float32Array | undefined): Box {
  const { joints, targets } = rangesOf(mesh);
  for (let axis = 0; axis < 3; axis++) {
    let low = 0, high = 0;
    for (let i = 0; i < targets.length; i++) {
      if (!weights[i] || isEmptyBox(targets[i])) continue;
      const a = weights[i] * targets[i].min[axis];
      const b = weights[i] * targets[i].max[axis];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    shift[axis] = (high + low) / 2;
    shift[axis + 3] = (high - low) / 2;
    if (palette) continue;
    out.min[axis] = mesh.bounds.min[axis] + low;
    out.max[axis] = mesh.bounds.max[axis] + high;
  }
  if (palette) for (let axis = 0; axis < 3; axis++) boundJoints(out, axis, joints, palette);
  return out;
}

/** A skinned vertex is a mean of where its joints carry it, so it lies within the box around all their boxes. */
function boundJoints(out: Box, axis: number, joints: Float64Array, palette: Float32Array): void {
  const x = shift[0], y = shift[1], z = shift[2], halfX = shift[3], halfY = shift[4], halfZ = shift[5];
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < joints.length; i += JOINT_LENGTH) {
    const at = (joints[i] | 0) * AFFINE_LENGTH + 4 * axis;
    if (at >= palette.length) continue;
    const a = palette[at], b = palette[at + 1], c = palette[at + 2];
    const centre = a * (joints[i + 1] + x) + b * (joints[i + 2] + y) + c * (joints[i + 3] + z) + palette[at + 3];
    const reach =
      Math.abs(a) * (joints[i + 4] + halfX) +
      Math.abs(b) * (joints[i + 5] + halfY) +
      Math.abs(c) * (joints[i + 6] + halfZ);
    if (centre - reach < least) least = centre - reach;
    if (centre + reach > most) most = centre + reach;
  }
  out.min[axis] = least;
  out.max[axis] = most;
}
