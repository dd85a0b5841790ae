import { VERSION } from '../../assets/asset';
import type { BindingsHandle } from '../../backend/resources';
import { nextVersion, NO_VERSION } from '../../base/version';
import type { Mesh } from '../../geometry/mesh';
import { blankDraw } from '../../gpu/draw-list';
import { MaterialCopy } from '../../gpu/material-copy';
import { MeshCopy } from '../../gpu/mesh-copy';
import type { Pipeline } from '../../gpu/pipeline-cache';
import { STATE, type Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import type { DeformShader, ShaderDeformer } from './deformer';
import type { DrawContext } from './draw-context';
import { warnOfDroppedMaps } from './dropped-maps';
import { clampsUvs, meshRecipe, type MeshRecipe } from './mesh-recipe';
import type { PassSetup } from './pass-setup';
import type { Placement } from './placement';

/** One mesh and material as one view draws them. It remembers its look-ups, so a steady frame only compares. */
export class Batch {
  /** All but the instances. */
  readonly draw = blankDraw();
  materialRow = 0;
  /** Whether its instances turn counter-clockwise triangles clockwise. */
  mirrored: boolean;
  #cacheVersion = NO_VERSION;
  #mesh: Mesh | undefined;
  #material: Material | undefined;
  #materialCopy!: MaterialCopy;
  /** The pipeline, and what it was chosen for. */
  #pipeline!: Pipeline;
  #recipe!: MeshRecipe;
  #meshVersion = NO_VERSION;
  #setup: PassSetup | undefined;
  #placement: Placement | undefined;
  #state: MaterialState | undefined;
  #deform: DeformShader | undefined;
  #mirrored = false;
  /** As in `draw`, whose own array a steady frame then need not fetch from memory. */
  #viewBindings: BindingsHandle | undefined;
  #materialBindings: BindingsHandle | undefined;

  constructor(mirrored: boolean) {
    this.mirrored = mirrored;
  }

  /** Brings the device's copies and `draw` up to date. It throws if they can't be drawn. */
  update(context: DrawContext, mesh: Mesh, material: Material, placement: Placement, deformer?: ShaderDeformer): void {
    const { gpu, setup } = context;
    const { draw } = this;
    if (gpu.copies.version !== this.#cacheVersion || mesh !== this.#mesh || material !== this.#material) {
      this.#materialCopy = gpu.copies.get(material, MaterialCopy);
      this.#cacheVersion = gpu.copies.version;
      this.#mesh = mesh;
      this.#material = material;
      this.#meshVersion = NO_VERSION;
    }
    const state = material[STATE];
    const deform = deformer?.shader;
    if (
      mesh[VERSION] !== this.#meshVersion ||
      setup !== this.#setup ||
      placement !== this.#placement ||
      state !== this.#state ||
      deform !== this.#deform ||
      this.mirrored !== this.#mirrored
    ) {
      const withUvBounds = clampsUvs(state);
      const vertices = gpu.copies.get(mesh, MeshCopy, withUvBounds).refresh(mesh, withUvBounds, draw);
      this.#recipe = meshRecipe(setup, vertices, state, placement, deform, this.mirrored);
      this.#pipeline = gpu.pipelines.get(this.#recipe);
      warnOfDroppedMaps(context, material, this.#recipe.layout);
      this.#meshVersion = mesh[VERSION];
      this.#setup = setup;
      this.#placement = placement;
      this.#state = state;
      this.#deform = deform;
      this.#mirrored = this.mirrored;
      this.#viewBindings = undefined;
    }

    const viewBindings = context.bindings.handle;
    const { layout, backdropGroup } = this.#recipe;
    const materialBindings = this.#materialCopy.refresh(material, layout);
    this.materialRow = this.#materialCopy.row;
    draw.pipeline = this.#pipeline.handle;
    const hasLaterGroups = !!(deformer || backdropGroup);
    if (viewBindings === this.#viewBindings && materialBindings === this.#materialBindings && !hasLaterGroups) return;
    draw.bindings[0] = this.#viewBindings = viewBindings;
    draw.bindings[1] = this.#materialBindings = materialBindings;
    if (deformer) draw.bindings[2] = deformer.bind(gpu);
    if (backdropGroup) draw.bindings[backdropGroup] = context.backdrop!.handle;
    draw.version = hasLaterGroups ? NO_VERSION : nextVersion();
  }
}
