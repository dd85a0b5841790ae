import { DiptychError } from '../backend/error';
import type { BindingsHandle } from '../backend/resources';
import type { Mesh } from '../geometry/mesh';
import type { Gpu } from '../gpu/gpu';
import { emptyBox, type Box } from '../math/box';
import { checkInteger, checkType, checkVector } from '../math/checks';
import type { Numbers } from '../math/vectors';
import type { Pose } from '../scene/pose';
import { Primitive } from '../scene/primitive';
import type { SceneNode } from '../scene/scene-node';
import { deformPositions } from './deform';
import { boundPose, rangesOf } from './pose-bounds';
import { PoseCopies } from './pose-copy';
import { MAX_MORPH_TARGETS, poseShader, type PoseShader } from './pose-shader';
import { JointPalette, type Skin } from './skinning';

export interface MeshPoseOptions {
  /** For a mesh with `joints` and `weights`. The joints then place it, and the primitive's own transform doesn't. */
  skin?: Skin;
  /** One for each morph target, by default 0. A `Float32Array` is not copied, so that poses can share it. */
  weights?: Numbers;
}

let lastId = 0;

/** Morphs and then skins one primitive's mesh on the GPU: `primitive.pose = new MeshPose(primitive, { skin })`. */
export class MeshPose implements Pose {
  /** One for each morph target. Write to it freely. */
  readonly weights: Float32Array;
  readonly #id = ++lastId;
  readonly #primitive: Primitive;
  readonly #palette: JointPalette | undefined;
  readonly #bounds = emptyBox();

  constructor(primitive: Primitive, { skin, weights }: MeshPoseOptions = {}) {
    this.#primitive = checkType('MeshPose', 'primitive', primitive, Primitive, 'a Primitive');
    const { geometry } = primitive.mesh;
    const count = Math.max(geometry.morphTargets?.length ?? 0, weights?.length ?? 0);
    checkInteger(primitive, 'the number of morph targets', count, 0, MAX_MORPH_TARGETS);
    const given = checkVector(primitive, 'weights', weights ?? new Float32Array(count), count);
    this.weights = given instanceof Float32Array ? given : new Float32Array(given);

    if (skin && !(geometry.joints && geometry.weights)) throw this.#badSkin('has no joints and weights. Give it both');
    this.#palette = skin && new JointPalette(primitive, skin);
    this.#checkJoints();
  }

  /** The nodes that the skin follows. */
  get joints(): readonly SceneNode[] {
    return this.#palette?.joints ?? [];
  }

  get bounds(): Box {
    const palette = this.#paletteFor(this.#primitive.mesh);
    palette?.update(this.#primitive);
    return boundPose(this.#bounds, this.#primitive.mesh, this.weights, palette?.matrices);
  }

  deform(mesh: Mesh = this.#primitive.mesh): Float32Array {
    const palette = this.#paletteFor(mesh);
    palette?.update(this.#primitive);
    return deformPositions(mesh, this.weights, palette?.matrices);
  }

  /** @internal */
  get variant(): string {
    return this.#shader.variant;
  }

  /** @internal */
  get slots(): Pose['slots'] {
    return this.#shader.slots;
  }

  /** @internal */
  get steps(): Pose['steps'] {
    return this.#shader.steps;
  }

  /** @internal */
  bind(gpu: Gpu): BindingsHandle {
    const { mesh } = this.#primitive;
    this.#checkJoints();
    const copy = gpu.copies.get(mesh, PoseCopies).get(this.#id);
    return copy.refresh(this.slots, mesh, this.#morphs ? this.weights : undefined, this.#paletteFor(mesh));
  }

  /** It follows the mesh, which may be edited or replaced at any time. */
  get #shader(): PoseShader {
    return poseShader(this.#morphs, !!this.#paletteFor(this.#primitive.mesh));
  }

  get #morphs(): boolean {
    return !!this.#primitive.mesh.geometry.morphTargets?.length;
  }

  #paletteFor({ geometry }: Mesh): JointPalette | undefined {
    return geometry.joints && geometry.weights && this.#palette;
  }

  #checkJoints(): void {
    const { jointCount } = rangesOf(this.#primitive.mesh);
    if (!this.#palette || jointCount <= this.joints.length) return;
    throw this.#badSkin(
      `uses joint ${jointCount - 1}, but the skin has ${this.joints.length}. Give the skin more joints`,
    );
  }

  #badSkin(cause: string): DiptychError {
    const subject = this.#primitive;
    return new DiptychError('invalid-skin', `${subject}: ${subject.mesh} ${cause}.`, { subject });
  }
}

/** A node's morph weights, to read or write. A mesh of several parts is a group, whose parts share theirs. */
export function morphWeightsOf(node: SceneNode): Float32Array | undefined {
  for (const each of [node, ...node.children]) {
    if (each instanceof Primitive && each.pose instanceof MeshPose) return each.pose.weights;
  }
  return undefined;
}
