import type { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { AFFINE_LENGTH, affineFromMat4 } from '../math/affine';
import { checkInteger } from '../math/checks';
import { OptionNames } from '../math/option-names';
import type { Mat4 } from '../math/vectors';
import { BinTable } from '../scene/bin-table';
import { ALL_LAYERS, DEFAULT_LAYERS } from '../scene/scene-node';

/** Above the id of any node, so that at one depth a call is drawn over the scene. */
export const FIRST_CALL_RANK = 2 ** 31;

export interface DrawMeshOptions {
  /** It shows in the views whose `layers` share a bit with this. Default 1, as for a node. */
  layers?: number;
}

const OPTION_NAMES = new OptionNames<DrawMeshOptions>({ layers: 'number' });

/** Checks the options of a `drawMesh` call, and gives its layers as a signed number. */
export function layersOf(options: DrawMeshOptions | undefined): number {
  if (options === undefined) return DEFAULT_LAYERS;
  OPTION_NAMES.check('drawMesh', options);
  const { layers = DEFAULT_LAYERS } = options;
  return checkInteger('drawMesh', 'layers', layers, -(2 ** 31), ALL_LAYERS) | 0;
}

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

  add(matrix: Mat4, mesh: Mesh, material: Material | undefined, layers = DEFAULT_LAYERS): void {
    const row = this.size;
    const key = this.#key;
    this.reserve(row);
    affineFromMat4(this.matrices, row * AFFINE_LENGTH, matrix);
    this.masks[row] = layers;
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
