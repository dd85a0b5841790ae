import type { Mesh } from '../geometry/mesh';
import { blankDraw } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import { MaterialCopy } from '../gpu/material-copy';
import { MeshCopy } from '../gpu/mesh-copy';
import type { Pipeline } from '../gpu/pipeline-cache';
import type { Material } from '../materials/material';
import type { BinKey } from '../scene/bin';
import { meshRecipe } from './mesh-recipe';
import type { PassSetup } from './pass-setup';
import type { Placement } from './placement';

/** One mesh and material as one pass draws them. It remembers its look-ups, so a steady frame only compares. */
export class Batch {
  /** All but the instances. */
  readonly draw = blankDraw();
  materialRow = 0;
  #evictions = -1;
  #mesh: Mesh | undefined;
  #meshCopy!: MeshCopy;
  #material: Material | undefined;
  #materialCopy!: MaterialCopy;
  #pipeline!: Pipeline;
  #setup: PassSetup | undefined;
  #placement: Placement | undefined;
  #meshVersion = -1;
  #materialVariant = '';
  #poseVariant: string | undefined;

  /** Brings the device's copies and `draw` up to date. It throws if they can't be drawn. `mirrored` never changes. */
  update(gpu: Gpu, setup: PassSetup, key: BinKey, material: Material, placement: Placement, mirrored: boolean): void {
    const { draw } = this;
    const { mesh, pose } = key;
    if (gpu.copies.evictions !== this.#evictions || mesh !== this.#mesh || material !== this.#material) {
      this.#meshCopy = gpu.copies.get(mesh, MeshCopy);
      this.#materialCopy = gpu.copies.get(material, MaterialCopy);
      this.#evictions = gpu.copies.evictions;
      this.#mesh = mesh;
      this.#material = material;
      this.#meshVersion = -1;
    }
    if (mesh.version !== this.#meshVersion) this.#meshCopy.refresh(mesh, draw);
    draw.bindings[0] = setup.bindings.handle;
    draw.bindings[1] = this.#materialCopy.refresh(material);
    if (pose) draw.bindings[2] = pose.bind(gpu);
    this.materialRow = this.#materialCopy.row;

    if (
      setup !== this.#setup ||
      placement !== this.#placement ||
      mesh.version !== this.#meshVersion ||
      material.variant !== this.#materialVariant ||
      pose?.variant !== this.#poseVariant
    ) {
      this.#choosePipeline(gpu, setup, key, material, placement, mirrored);
    }
    draw.pipeline = this.#pipeline.handle;
  }

  #choosePipeline(
    gpu: Gpu,
    setup: PassSetup,
    key: BinKey,
    material: Material,
    placement: Placement,
    mirrored: boolean,
  ): void {
    const { variant, fields } = this.#meshCopy;
    const name = [setup.variant, placement.variant, variant, material.variant, key.pose?.variant, mirrored].join('|');
    this.#pipeline = gpu.pipelines.get(name, () => meshRecipe(setup, key, fields, material, placement, mirrored));
    this.#setup = setup;
    this.#placement = placement;
    this.#meshVersion = key.mesh.version;
    this.#materialVariant = material.variant;
    this.#poseVariant = key.pose?.variant;
  }
}
