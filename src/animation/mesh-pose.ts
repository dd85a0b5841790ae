import type { Mesh } from '../geometry/mesh';
import { emptyBox, type Box } from '../math/box';
import { checkInteger, checkType, checkVector } from '../math/checks';
import type { Numbers } from '../math/vectors';
import { Primitive } from '../scene/primitive';
import type { SceneNode } from '../scene/scene-node';
import { DEFORMER, type Pose } from '../scene/seams';
import { PoseDeformer } from './pose-deformer';
import { MAX_MORPH_TARGETS } from './pose-shader';
import type { Skin } from './skinning';

export interface MeshPoseOptions {
  /** For a mesh with `joints` and `weights`. The joints then place it, and the primitive's own transform doesn't. */
  skin?: Skin;
  /** One for each morph target, by default 0. A `Float32Array` is not copied, so that poses can share it. */
  weights?: Numbers;
}

/** Morphs and then skins one primitive's mesh on the GPU: `primitive.pose = new MeshPose(primitive, { skin })`. */
export class MeshPose implements Pose {
  /** One for each morph target. Write to it freely. */
  readonly weights: Float32Array;
  /** @internal */
  readonly [DEFORMER]: PoseDeformer;
  readonly #primitive: Primitive;
  readonly #bounds = emptyBox();

  constructor(primitive: Primitive, { skin, weights }: MeshPoseOptions = {}) {
    this.#primitive = checkType('MeshPose', 'primitive', primitive, Primitive, 'a Primitive');
    const { geometry } = primitive.mesh;
    const count = Math.max(geometry.morphTargets?.length ?? 0, weights?.length ?? 0);
    checkInteger(primitive, 'the number of morph targets', count, 0, MAX_MORPH_TARGETS);
    const given = checkVector(primitive, 'weights', weights ?? new Float32Array(count), count);
    this.weights = given instanceof Float32Array ? given : new Float32Array(given);
    this[DEFORMER] = new PoseDeformer(primitive, this.weights, skin);
  }

  /** The nodes that the skin follows. */
  get joints(): readonly SceneNode[] {
    return this[DEFORMER].palette?.joints ?? [];
  }

  get bounds(): Box {
    return this[DEFORMER].bound(this.#bounds);
  }

  deform(mesh: Mesh = this.#primitive.mesh): Float32Array {
    const deformer = this[DEFORMER];
    const positions = deformer.positions(mesh);
    const { offset } = deformer;
    return positions.map((value, i) => value + offset[i % 3]);
  }
}

/** A node's morph weights, to read or write. A mesh of several parts is a group, whose parts share theirs. */
export function morphWeightsOf(node: SceneNode): Float32Array | undefined {
  for (const each of [node, ...node.children]) {
    if (each instanceof Primitive && each.pose instanceof MeshPose) return each.pose.weights;
  }
  return undefined;
}
