import { DiptychError } from '../backend/error';
import type { BindingsHandle } from '../backend/resources';
import type { DeformShader, ShaderDeformer } from '../frame/batching/deformer';
import type { Mesh } from '../geometry/mesh';
import type { Gpu } from '../gpu/gpu';
import { effectiveMaterial } from '../materials/effective-material';
import type { Box } from '../math/box';
import type { Point } from '../math/vectors';
import type { Primitive } from '../scene/primitive';
import { displaces } from '../shading/material-shader';
import { deformPositions } from './deform';
import { boundPose, rangesOf } from './pose-bounds';
import { PoseCopies } from './pose-copy';
import { poseShader } from './pose-shader';
import { JointPalette, type Skin } from './skinning';

const NO_OFFSET: Readonly<Point> = [0, 0, 0];

/** Applies a `MeshPose`'s weights and skin. It follows the primitive's mesh, which may change at any time. */
export class PoseDeformer implements ShaderDeformer {
  readonly palette: JointPalette | undefined;
  readonly #primitive: Primitive;
  readonly #weights: Float32Array;
  readonly #key = Symbol('pose');

  constructor(primitive: Primitive, weights: Float32Array, skin: Skin | undefined) {
    const { geometry } = primitive.mesh;
    this.#primitive = primitive;
    this.#weights = weights;
    if (skin && !(geometry.joints && geometry.weights)) throw this.#badSkin('has no joints and weights. Give it both');
    this.palette = skin && new JointPalette(primitive, skin);
    this.#checkJoints();
  }

  get offset(): Readonly<Point> {
    return this.#paletteFor(this.#primitive.mesh)?.offset ?? NO_OFFSET;
  }

  get shader(): DeformShader {
    return poseShader(this.#morphs, !!this.#paletteFor(this.#primitive.mesh));
  }

  /** Takes the joints' places as they are now, and fills `box` around the result, in the primitive's own space. */
  bound(box: Box): Box {
    const { mesh } = this.#primitive;
    boundPose(box, mesh, this.#weights, this.#updateJoints(mesh));
    const { offset } = this;
    for (let axis = 0; axis < 3; axis++) {
      box.min[axis] += offset[axis];
      box.max[axis] += offset[axis];
    }
    return box;
  }

  positions(mesh: Mesh): Float32Array {
    return deformPositions(mesh, this.#weights, this.#updateJoints(mesh));
  }

  bind(gpu: Gpu): BindingsHandle {
    const { mesh } = this.#primitive;
    this.#checkJoints();
    const copy = gpu.copies.get(mesh, PoseCopies).get(this.#key);
    return copy.refresh(this.shader.slots, mesh, this.#morphs ? this.#weights : undefined, this.#paletteFor(mesh));
  }

  get #morphs(): boolean {
    return !!this.#primitive.mesh.geometry.morphTargets?.length;
  }

  #paletteFor({ geometry }: Mesh): JointPalette | undefined {
    return geometry.joints && geometry.weights && this.palette;
  }

  #updateJoints(mesh: Mesh): Float32Array | undefined {
    const palette = this.#paletteFor(mesh);
    palette?.update(this.#primitive, !displaces(effectiveMaterial(mesh, this.#primitive.material)));
    return palette?.matrices;
  }

  #checkJoints(): void {
    const needed = rangesOf(this.#primitive.mesh).jointCount;
    const given = this.palette?.joints.length ?? Infinity;
    if (needed <= given) return;
    throw this.#badSkin(`uses joint ${needed - 1}, but the skin has ${given}. Give the skin more joints`);
  }

  #badSkin(cause: string): DiptychError {
    const subject = this.#primitive;
    return new DiptychError('invalid-skin', `${subject}: ${subject.mesh} ${cause}.`, { subject });
  }
}
