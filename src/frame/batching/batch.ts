import { VERSION } from '../../assets/asset';
import type { BindingsHandle } from '../../backend/resources';
import { nextVersion, NO_VERSION, type Version } from '../../base/version';
import type { Mesh } from '../../geometry/mesh';
import type { Residence } from '../../gpu/asset-cache';
import { blankDraw, type DrawList, type VersionedDraw } from '../../gpu/draw-list';
import { MaterialCopy } from '../../gpu/material-copy';
import { MergedCopy } from '../../gpu/merged-copy';
import { MeshCopy } from '../../gpu/mesh-copy';
import type { MeshStore } from '../../gpu/mesh-packing';
import type { Pipeline } from '../../gpu/pipeline-cache';
import type { RecordBuffer } from '../../gpu/record-buffer';
import { STATE, type Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { MergedBins } from '../../scene/merged-bins';
import type { Section } from '../../scene/section';
import { hasStencil } from '../depth-format';
import { capperOf, type ShaderCapper } from './capper';
import type { DeformShader, ShaderDeformer } from './deformer';
import type { DrawContext } from './draw-context';
import { warnOfDroppedMaps } from './dropped-maps';
import { bindExtras } from './extra-bindings';
import { meshExtrasFor, meshRecipe, type MeshRecipe } from './mesh-recipe';
import type { PassSetup } from './pass-setup';
import type { Placement } from './placement';

const NO_CAPS: readonly { readonly pipeline: Pipeline; readonly draw: VersionedDraw }[] = [];

/** One mesh and material as one view draws them. It remembers its look-ups, so a steady frame only compares. */
export class Batch {
  /** All but the instances. */
  readonly draw = blankDraw();
  /** Where its vertices are. */
  store!: MeshStore | MergedCopy;
  /** How many of the draw's vertex buffers are the mesh's. Those of the instances follow. */
  meshBuffers = 0;
  /** With a pose, it also says where that is. */
  materialRow = 0;
  /** Whether its instances turn counter-clockwise triangles clockwise. */
  mirrored: boolean;
  /** What cuts its instances. */
  section: Section | undefined;
  #cacheVersion = NO_VERSION;
  #mesh: Mesh | MergedBins | undefined;
  #material: Material | undefined;
  #materialCopy!: MaterialCopy;
  #meshResidence: Residence | undefined;
  #materialResidence: Residence | undefined;
  /** The pipeline, and what it was chosen for. */
  #pipeline!: Pipeline;
  #recipe!: MeshRecipe;
  #meshVersion = NO_VERSION;
  #setup: PassSetup | undefined;
  #placement: Placement | undefined;
  #state: MaterialState | undefined;
  #deform: DeformShader | undefined;
  #mirrored = false;
  #isCut = false;
  #capper: ShaderCapper | undefined;
  #caps = NO_CAPS;
  /** As in `draw`, whose own array a steady frame then need not fetch from memory. */
  #viewBindings: BindingsHandle | undefined;
  #materialBindings: BindingsHandle | undefined;

  constructor(mirrored: boolean) {
    this.mirrored = mirrored;
  }

  /** Brings the device's copies and `draw` up to date. It throws if they can't be drawn. */
  update(
    context: DrawContext,
    mesh: Mesh | MergedBins,
    material: Material,
    placement: Placement,
    deformer?: ShaderDeformer,
  ): void {
    const { gpu, setup } = context;
    const { draw } = this;
    if (gpu.copies.version !== this.#cacheVersion) this.#forgetEvicted(gpu.copies.version);
    if (mesh !== this.#mesh || material !== this.#material) {
      this.#materialCopy = gpu.copies.get(material, MaterialCopy);
      this.#materialResidence = gpu.copies.residenceOf(material);
      this.#mesh = mesh;
      this.#material = material;
      this.#meshVersion = NO_VERSION;
    }
    const state = material[STATE];
    const deform = deformer?.shader;
    const section = this.section?.planeCount ? this.section : undefined;
    const capper = capperOf(section);
    if (
      mesh[VERSION] !== this.#meshVersion ||
      setup !== this.#setup ||
      placement !== this.#placement ||
      state !== this.#state ||
      deform !== this.#deform ||
      this.mirrored !== this.#mirrored ||
      !!section !== this.#isCut ||
      capper !== this.#capper
    ) {
      // It stays out of date if choosing throws.
      this.#meshVersion = NO_VERSION;
      this.#setup = setup;
      this.#placement = placement;
      this.#state = state;
      this.#deform = deform;
      this.#mirrored = this.mirrored;
      this.#isCut = !!section;
      this.#capper = capper;
      this.#choosePipeline(context, mesh, material);
      this.#meshVersion = mesh[VERSION];
    }

    const viewBindings = context.bindings.handle;
    const { layout, extras } = this.#recipe;
    const materialBindings = this.#materialCopy.refresh(material, layout);
    this.materialRow = this.#materialCopy.row;
    draw.pipeline = this.#pipeline.handle;
    const hasLaterGroups = !!(deformer || extras);
    if (viewBindings === this.#viewBindings && materialBindings === this.#materialBindings && !hasLaterGroups) return;
    draw.bindings[0] = this.#viewBindings = viewBindings;
    draw.bindings[1] = this.#materialBindings = materialBindings;
    if (deformer) this.materialRow += deformer.bind(context, draw);
    if (extras) draw.bindings[this.#recipe.groups.length - 1] = bindExtras(context, extras, section, this.store.pulled);
    draw.version = hasLaterGroups ? NO_VERSION : nextVersion();
  }

  /** Follows a draw of the batch with those that fill its cuts. They take the same `records`, if it has any. */
  addCaps(draws: DrawList, records?: RecordBuffer, first = 0, count = 0): void {
    for (let i = 0; i < this.#caps.length; i++) {
      const draw = Object.assign(this.#caps[i].draw, this.draw);
      draw.pipeline = this.#caps[i].pipeline.handle;
      draw.version = NO_VERSION;
      if (records) draws.addRecords(draw, records, first, count);
      else draws.add(draw);
    }
  }

  #choosePipeline(context: DrawContext, mesh: Mesh | MergedBins, material: Material): void {
    const { gpu, setup } = context;
    const { draw } = this;
    const state = material[STATE], placement = this.#placement!, capper = this.#capper;
    const extras = meshExtrasFor(state, placement, mesh.topology);
    const isMerged = mesh instanceof MergedBins;
    const store = (this.store = isMerged
      ? gpu.copies.get(mesh, MergedCopy).refresh(mesh, extras)
      : gpu.copies.get(mesh, MeshCopy, extras).refresh(mesh, extras));
    this.#meshResidence = gpu.copies.residenceOf(mesh);
    store.fill(draw);
    this.meshBuffers = draw.vertexBuffers.length;
    this.#recipe = meshRecipe(setup, store.format, state, placement, this.#deform, this.mirrored, this.#isCut);
    const isCapped = !isMerged && hasStencil(setup.depthFormat) && isCappable(state) && capper?.isClosed(mesh);
    const capped = isCapped ? capper!.recipesFor(setup, this.#recipe) : undefined;
    this.#pipeline = gpu.pipelines.get(capped?.surface ?? this.#recipe);
    this.#caps = capped?.caps.map((each) => ({ pipeline: gpu.pipelines.get(each), draw: blankDraw() })) ?? NO_CAPS;
    warnOfDroppedMaps(context, material, this.#recipe.layout);
    this.#viewBindings = undefined;
    draw.bindings.length = 0;
    draw.unreadGroup = this.#recipe.readsMaterial ? undefined : 1;
  }

  /** Most evictions are of other batches' assets, and cost this one no look-up. */
  #forgetEvicted(cacheVersion: Version): void {
    if (this.#materialResidence?.isEvicted) this.#material = undefined;
    if (this.#meshResidence?.isEvicted || this.#pipeline?.isReleased) this.#meshVersion = NO_VERSION;
    this.#cacheVersion = cacheVersion;
  }
}

function isCappable({ isTransparent, transmits, depthTest }: MaterialState): boolean {
  return depthTest && !isTransparent && !transmits;
}
