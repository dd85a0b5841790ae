import type { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, affineFromMat4 } from '../math/affine';
import type { Mat4 } from '../math/vectors';
import { BinTable } from '../scene/bin-table';
import { DEFAULT_LAYERS } from '../scene/scene-node';

/** Above the id of any node, so that at one depth a call is drawn over the scene. */
export const FIRST_CALL_RANK = 2 ** 31;

/** One frame's `drawMesh` calls. They are binned, culled and instanced just as a scene's primitives are. */
export class MeshCalls extends BinTable {
  /** Filled in for each call, so that a call allocates nothing. */
  readonly #key = {
    mesh: undefined as Mesh | undefined,
    material: undefined as Material | undefined,
    renderOrder: 0,
    castShadow: true,
    receiveShadow: true,
    pose: undefined,
  };

  ownerOf(): string {
    return 'drawMesh';
  }

  add(matrix: Mat4, mesh: Mesh, material: Material | undefined): void {
    const row = this.size;
    const key = this.#key;
    this.reserve(row);
    affineFromMat4(this.matrices, row * AFFINE_LENGTH, matrix);
    this.masks[row] = DEFAULT_LAYERS;
    this.ranks[row] = FIRST_CALL_RANK + row;
    key.mesh = mesh;
    key.material = material;
    this.putInBin(row, key as typeof key & { mesh: Mesh });
    key.mesh = key.material = undefined;
  }

  /** The bins stay until the next `updateBins`, since the next frame's calls are likely to fill them again. */
  clear(): void {
    while (this.size) this.removeFromBin(this.size - 1);
  }
}
