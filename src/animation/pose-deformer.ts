import { VERSION } from '../assets/asset';
import { DiptychError } from '../backend/error';
import type { Draw } from '../backend/pass';
import { Snapshot } from '../base/snapshot';
import type { DeformShader, ShaderDeformer } from '../frame/batching/deformer';
import type { DrawContext } from '../frame/batching/draw-context';
import type { Mesh } from '../geometry/mesh';
import { effectiveMaterial } from '../materials/effective-material';
import type { Box } from '../math/box';
import type { Primitive } from '../scene/primitive';
import { displaces, MAX_PAGE_ROWS } from '../shading/material-shader';
import { deformPositions } from './deform';
import { boundPose, rangesOf } from './pose-bounds';
import { PosePages } from './pose-pages';
import { poseShader } from './pose-shader';
import { JointPalette, type Skin } from './skinning';

/** Applies a `MeshPose`'s weights and skin. It follows the primitive's mesh, which may change at any time. */
export class PoseDeformer implements ShaderDeformer {
  readonly palette: JointPalette | undefined;
  readonly #primitive: Primitive;
  readonly #weights: Float32Array;
  /** Not from `emptyBox`: its arrays are often frozen, after which engines box each number that is stored in one. */
  readonly #bounds: Box = { min: [0, 0, 0], max: [0, 0, 0] };
  readonly #boundedFrom = new Snapshot();

  constructor(primitive: Primitive, weights: Float32Array, skin: Skin | undefined) {
    const { geometry } = primitive.mesh;
    this.#primitive = primitive;
    this.#weights = weights;
    if (skin && !(geometry.joints && geometry.weights)) throw this.#badSkin('has no joints and weights. Give it both');
    this.palette = skin && new JointPalette(primitive, skin);
    this.#checkJoints();
  }

  get placement(): Float64Array | undefined {
    return this.#paletteFor(this.#primitive.mesh)?.placement;
  }

  get shader(): DeformShader {
    return poseShader(this.#morphs, !!this.#paletteFor(this.#primitive.mesh));
  }

  bound(): Box {
    const { mesh } = this.#primitive;
    const joints = this.#updateJoints(mesh);
    const sources = this.#boundedFrom.add(mesh[VERSION]).add(this.palette?.version ?? 0).addAll(this.#weights);
    return sources.end() ? boundPose(this.#bounds, mesh, this.#weights, joints) : this.#bounds;
  }

  positions(mesh: Mesh): Float32Array {
    return deformPositions(mesh, this.#weights, this.#updateJoints(mesh));
  }

  bind(context: DrawContext, draw: Draw): number {
    const { mesh } = this.#primitive;
    const palette = this.#paletteFor(mesh);
    this.#checkJoints();
    const page = PosePages.pageFor(context, mesh, palette?.joints.length ?? 0);
    const slot = page.add(mesh, this.#weights, palette);
    draw.bindings[2] = page.bindings;
    return palette || this.#morphs ? slot * MAX_PAGE_ROWS : 0;
  }

  get #morphs(): boolean {
    return !!this.#primitive.mesh.geometry.morphTargets?.length;
  }

  #paletteFor({ geometry }: Mesh): JointPalette | undefined {
    return geometry.joints && geometry.weights && this.palette;
  }

  #updateJoints(mesh: Mesh): Float32Array | undefined {
    const palette = this.#paletteFor(mesh);
    // A material that displaces vertices reads them in the primitive's own space.
    palette?.update(displaces(effectiveMaterial(mesh, this.#primitive.material)) ? this.#primitive : undefined);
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
