import type { BindingsHandle } from '../backend/resources';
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
  /** As in `draw`, whose own array a steady frame then need not fetch from memory. */
  #viewBindings: BindingsHandle | undefined;
  #materialBindings: BindingsHandle | undefined;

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
    const { variant } = material;
    if (
      mesh.version !== this.#meshVersion ||
      setup !== this.#setup ||
      placement !== this.#placement ||
      variant !== this.#materialVariant ||
      pose?.variant !== this.#poseVariant
    ) {
      const copy = this.#meshCopy;
      copy.refresh(mesh, draw);
      const name = [setup.variant, placement.variant, copy.variant, variant, pose?.variant, mirrored].join('|');
      // A closure here would have every call allocate its scope.
      const recipe = meshRecipe.bind(undefined, setup, key, copy.fields, material, placement, mirrored);
      this.#pipeline = gpu.pipelines.get(name, recipe);
      this.#meshVersion = mesh.version;
      this.#setup = setup;
      this.#placement = placement;
      this.#materialVariant = variant;
      this.#poseVariant = pose?.variant;
      this.#viewBindings = undefined;
    }

    const view = setup.bindings.handle;
    const surface = this.#materialCopy.refresh(material);
    this.materialRow = this.#materialCopy.row;
    draw.pipeline = this.#pipeline.handle;
    if (view === this.#viewBindings && surface === this.#materialBindings && !pose) return;
    draw.bindings[0] = this.#viewBindings = view;
    draw.bindings[1] = this.#materialBindings = surface;
    if (pose) draw.bindings[2] = pose.bind(gpu);
    draw.stamp = pose ? undefined : {};
  }
}
