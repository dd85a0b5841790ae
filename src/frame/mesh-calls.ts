import type { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, affineFromMat4 } from '../math/affine';
import type { Mat4 } from '../math/vectors';
import { BinTable } from '../scene/bin-table';
import { DEFAULT_LAYERS } from '../scene/scene-node';
import type { Drawable, MeshPass } from './mesh-pass';

/** Above the id of any node, so that at one depth a call is drawn over the scene. */
export const FIRST_CALL_RANK = 2 ** 31;

/** One frame's `drawMesh` calls. They are binned, culled and instanced just as a scene's primitives are. */
export class MeshCalls extends BinTable implements Drawable {
  readonly renderOrder = 0;
  readonly #key = {
    mesh: undefined as Mesh | undefined,
    material: undefined as Material | undefined,
    renderOrder: 0,
    castShadow: true,
    receiveShadow: true,
    pose: undefined,
  };

  drawer(): string {
    return 'drawMesh';
  }

  add(matrix: Mat4, mesh: Mesh, material: Material | undefined): void {
    const slot = this.size;
    const key = this.#key;
    this.reserve(slot);
    affineFromMat4(this.matrices, slot * AFFINE_LENGTH, matrix);
    this.masks[slot] = DEFAULT_LAYERS;
    this.ranks[slot] = FIRST_CALL_RANK + slot;
    key.mesh = mesh;
    key.material = material;
    this.file(slot, key as typeof key & { mesh: Mesh });
    key.mesh = key.material = undefined;
  }

  /** The bins stay until the next `tidy`, since the next frame's calls are likely to fill them again. */
  clear(): void {
    while (this.size) this.unfile(this.size - 1);
  }

  drawIn(pass: MeshPass): void {
    for (let i = 0; i < this.bins.length; i++) pass.addBin(this, this.bins[i]);
  }
}
