import type { Mesh } from '../geometry/mesh';
import { affineToMat4 } from '../math/affine';
import { encloseBox, type Box } from '../math/box';
import { invalid } from '../math/checks';
import { changeBin, MeshNode, type MeshNodeOptions } from './mesh-node';
import { ENCLOSE } from './scene-node';
import { DEFORMER, type Pose } from './seams';

/** A mesh at a place in the hierarchy. Primitives that share a mesh are drawn together, with nothing to opt in to. */
export class Primitive extends MeshNode {
  #pose: Pose | undefined;

  constructor(mesh: Mesh, options?: MeshNodeOptions) {
    super('Primitive', mesh, options);
  }

  /** The skin and morph weights that bend the mesh for this primitive alone. */
  get pose(): Pose | undefined {
    return this.#pose;
  }

  set pose(pose: Pose | undefined) {
    if (pose && !pose[DEFORMER]) throw invalid(this, 'pose', pose, 'a MeshPose');
    this.#pose = pose || undefined;
    changeBin(this);
  }

  /** @internal */
  override [ENCLOSE](box: Box, world: Float64Array): void {
    const deformer = this.#pose?.[DEFORMER];
    const bounds = deformer?.bound() ?? this.mesh.bounds;
    const placement = deformer?.placement;
    encloseBox(box, bounds, placement ? affineToMat4(new Float64Array(16), placement, 0) : world);
  }
}
