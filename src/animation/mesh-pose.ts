import { mat4, vec3 } from 'gl-matrix';
import { kindOf } from '../base/kind';
import { Stateful } from '../base/stateful';
import { checkMesh, type Mesh } from '../geometry/mesh';
import { affineToMat4 } from '../math/affine';
import { emptyBox, encloseBox, type Box } from '../math/box';
import { checkInteger, checkType, checkVector } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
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

const OPTIONS: OptionKinds<MeshPoseOptions> = { skin: 'object', weights: 'object' };

/** Morphs and then skins one primitive's mesh on the GPU: `primitive.pose = new MeshPose(primitive, { skin })`. */
export class MeshPose extends Stateful implements Pose {
  /** @internal */
  readonly [DEFORMER]: PoseDeformer;
  readonly #primitive: Primitive;
  readonly #weights: Float32Array;

  constructor(primitive: Primitive, options: MeshPoseOptions = {}) {
    super();
    const { skin, weights } = checkOptions('MeshPose', options, OPTIONS);
    this.#primitive = checkType('MeshPose', 'primitive', primitive, Primitive, 'a Primitive');
    const { geometry } = primitive.mesh;
    const count = Math.max(geometry.morphTargets?.length ?? 0, weights?.length ?? 0);
    checkInteger(primitive, 'the number of morph targets', count, 0, MAX_MORPH_TARGETS);
    const given = checkVector(primitive, 'weights', weights ?? new Float32Array(count), count);
    this.#weights = kindOf(given) === 'Float32Array' ? (given as Float32Array) : new Float32Array(given);
    this[DEFORMER] = new PoseDeformer(primitive, this.#weights, skin);
  }

  /** One for each morph target. Write to it freely. */
  get weights(): Float32Array {
    return this.#weights;
  }

  /** The nodes that the skin follows. */
  get joints(): readonly SceneNode[] {
    return this[DEFORMER].palette?.joints ?? [];
  }

  get bounds(): Box {
    return encloseBox(emptyBox(), this[DEFORMER].bound(), this.#toOwnSpace());
  }

  deform(mesh: Mesh = this.#primitive.mesh): Float32Array {
    const positions = this[DEFORMER].positions(checkMesh('MeshPose', mesh));
    const matrix = this.#toOwnSpace();
    for (let at = 0; at < positions.length; at += 3) {
      const point = positions.subarray(at, at + 3);
      vec3.transformMat4(point, point, matrix);
    }
    return positions;
  }

  /** From the deformer's space to the primitive's. A primitive that is scaled flat has only its origin. */
  #toOwnSpace(): Float64Array {
    const { placement } = this[DEFORMER];
    const matrix = new Float64Array(16);
    if (!placement) return mat4.identity(matrix) as Float64Array;
    if (!mat4.invert(matrix, this.#primitive.transform.worldMatrix)) return matrix;
    return mat4.multiply(matrix, matrix, affineToMat4(new Float64Array(16), placement, 0)) as Float64Array;
  }
}

/** A node's morph weights, to read or write. A mesh of several parts is a group, whose parts share theirs. */
export function morphWeightsOf(node: SceneNode): Float32Array | undefined {
  for (const each of [node, ...node.children]) {
    if (each instanceof Primitive && each.pose instanceof MeshPose) return each.pose.weights;
  }
  return undefined;
}
