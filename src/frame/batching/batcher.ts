import type { Bindings } from '../../gpu/bindings';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { TransientCache } from '../../gpu/transient-cache';
import { effectiveMaterial, noMaterial } from '../../materials/effective-material';
import { outgrowsBounds, STATE, type Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { SPHERE_LENGTH } from '../../math/affine';
import type { Bin } from '../../scene/bin';
import type { BinTable } from '../../scene/bin-table';
import { MeshNode } from '../../scene/mesh-node';
import { ROW } from '../../scene/scene-node';
import { DRAWABLE, type Drawable } from '../../scene/seams';
import type { PartContext } from '../parts/view-part';
import type { ViewContent } from '../view-content';
import { ViewUniforms } from '../view-uniforms';
import { BinBatch } from './bin-batch';
import { BlendList } from './blend-list';
import { isDrawnIn, isSortedIn, type DrawContext } from './draw-context';
import { InstanceRecords } from './instance-records';
import { MergedBatch } from './merged-batch';
import type { PassSetup } from './pass-setup';
import { RecordRanges } from './record-ranges';
import { VisibleBins } from './visible-bins';

const sphere = new Float64Array(SPHERE_LENGTH);

/** Turns a scene into draws, as one camera or one shadow map sees it: `cull`, then `addOpaque`, then `addBlended`. */
export class Batcher implements DrawContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  readonly blended = new BlendList();
  readonly cache: TransientCache;
  /** These two are set by `cull`. */
  content!: ViewContent;
  override: Material | undefined;
  /** The owner of a `'color'` batcher sets this. */
  parts: PartContext | undefined;
  /** Set by `addOpaque`. */
  setup!: PassSetup;
  bindings!: Bindings;
  draws!: DrawList;
  readonly #kind: PassSetup['kind'];
  readonly #records: InstanceRecords;
  readonly #ranges = new RecordRanges();
  readonly #batches = new WeakMap<Bin, BinBatch>();
  readonly #sceneBins: VisibleBins;
  readonly #callBins: VisibleBins;
  readonly #calls: Drawable = { renderOrder: 0, addDraws: () => this.#addBins(this.#callBins, 0, undefined) };
  /** The first `#drawableCount` are the drawables in view, by render order. */
  readonly #drawables: (Drawable | undefined)[] = [];
  #drawableCount = 0;
  #farthestDrawable = 0;
  readonly #uploads: ({ upload(): void } | undefined)[] = [];
  #uploadCount = 0;

  constructor(gpu: Gpu, kind: PassSetup['kind']) {
    this.gpu = gpu;
    this.view = new ViewUniforms(gpu);
    this.cache = new TransientCache(gpu);
    this.#kind = kind;
    this.#records = new InstanceRecords(gpu);
    this.#sceneBins = new VisibleBins(kind);
    this.#callBins = new VisibleBins(kind);
  }

  /** Finds what `view` shows. What it doesn't show costs the device nothing, not even its first upload. */
  cull(content: ViewContent): void {
    this.content = content;
    this.override = this.#kind === 'shadow' ? undefined : content.material;
    this.#sceneBins.cull(content.index, this);
    this.#callBins.cull(content.calls, this);
    this.#cullDrawables();
  }

  /** Visits the states of the materials in view. */
  forEachState(visit: (state: MaterialState) => void): void {
    if (this.override) return visit(this.override[STATE]);
    this.#sceneBins.forEachState(visit);
    this.#callBins.forEachState(visit);
    for (let i = 0; i < this.#drawableCount; i++) this.#drawables[i]!.forEachState?.(visit);
  }

  /** How far in front of the camera the things in view may reach. */
  farthestDepth(): number {
    const { view } = this;
    let farthest = Math.max(this.#sceneBins.farthestDepth(view), this.#callBins.farthestDepth(view));
    for (let i = 0; i < this.#drawableCount; i++) {
      const drawable = this.#drawables[i];
      if (drawable instanceof MergedBatch) farthest = Math.max(farthest, drawable.farthestDepth());
    }
    return Math.max(farthest, this.#farthestDrawable);
  }

  /** Adds the opaque draws in order, and gathers what must be sorted in `blended`. */
  addOpaque(draws: DrawList, setup: PassSetup, bindings: Bindings): void {
    const { faults } = this.content;
    this.draws = draws;
    this.setup = setup;
    this.bindings = bindings;
    this.blended.clear();
    this.cache.sweep();
    this.#records.begin(this.#ranges.begin(this.#sceneBins.records + this.#callBins.records));

    let nextBin = 0;
    for (let i = 0; i < this.#drawableCount; i++) {
      const drawable = this.#drawables[i]!;
      nextBin = this.#addBins(this.#sceneBins, nextBin, drawable);
      try {
        drawable.addDraws(this);
      } catch (error) {
        faults.report(error);
      }
    }
    this.#addBins(this.#sceneBins, nextBin, undefined);
    while (this.#uploadCount) this.#uploads[--this.#uploadCount]!.upload();
    this.#uploads.fill(undefined);
    this.#records.upload();
    this.#records.cursor = this.#ranges.endOf(this.#sceneBins.opaqueRows + this.#callBins.opaqueRows);
  }

  uploadAtEnd(data: { upload(): void }): void {
    this.#uploads[this.#uploadCount++] = data;
  }

  /** Adds the draws that `addOpaque` left for later, as far as one layer of glass. Round 0 is the deepest. */
  addBehindGlass(draws: DrawList, round: number): void {
    this.draws = draws;
    this.blended.drain(round);
  }

  /** Adds the rest of them, from back to front. */
  addBlended(draws: DrawList): void {
    this.draws = draws;
    this.blended.drain();
    this.#records.upload();
  }

  release(): void {
    this.view.release();
    this.cache.release();
    this.#records.buffer.release();
  }

  #cullDrawables(): void {
    const { view } = this;
    const { index, layers, preparing, masks = index.masks } = this.content;
    this.#drawables.fill(undefined);
    this.#drawableCount = this.#farthestDrawable = 0;
    for (let i = 0; i < index.merged.length && !this.override; i++) {
      const merged = index.merged[i];
      if (!isDrawnIn(this.#kind, merged.castShadow, merged.state)) continue;
      const batch = this.cache.get(MergedBatch, merged);
      if (batch.cull(this, merged)) this.#insertDrawable(batch);
    }
    for (let i = 0; i < index.drawables.length; i++) {
      const node = index.drawables[i];
      const drawable = node[DRAWABLE]!;
      if (!preparing && !(masks[node[ROW]] & layers)) continue;
      if (node instanceof MeshNode && node.mesh.detail) this.content.choseLevels = true;
      if (drawable.bound) {
        drawable.bound(sphere);
        if (!preparing && !outgrowsBounds(this.override) && !view.frustum.intersects(sphere, 0)) continue;
        this.#farthestDrawable = Math.max(this.#farthestDrawable, view.depthOf(sphere, 0) + sphere[3] || 0);
      }
      this.#insertDrawable(drawable);
    }
    if (this.#callBins.count) this.#insertDrawable(this.#calls);
  }

  /** An insertion sort, which is stable and allocates nothing. */
  #insertDrawable(drawable: Drawable): void {
    const drawables = this.#drawables;
    let at = this.#drawableCount++;
    for (; at && drawables[at - 1]!.renderOrder > drawable.renderOrder; at--) drawables[at] = drawables[at - 1];
    drawables[at] = drawable;
  }

  /** Adds the bins from number `next` on, as far as the one that `until` precedes. Gives the number of that one. */
  #addBins(visible: VisibleBins, next: number, until: Drawable | undefined): number {
    const { table, bins, rows, starts, ranges, gaps } = visible;
    const records = this.#records;
    // A lamp's map follows no camera. With no ranges, its draws stay the same whatever comes and goes out of its reach.
    const usesRanges = this.#kind !== 'shadow' || this.view.isParallel;
    for (; next < visible.count; next++) {
      const bin = bins[next]!;
      if (until && precedes(until, bin)) break;
      this.#ranges.skip(gaps[next]);
      const batch = this.#batchFor(table!, bin, rows[starts[next]]);
      if (!batch) continue;
      if (isSortedIn(this.#kind, this.override?.[STATE] ?? bin.state)) {
        batch.sortRows(rows, starts[next], starts[next + 1], bin.renderOrder);
      } else {
        const range = this.#ranges.take(batch, ranges[next]);
        if (usesRanges && !this.draws.continues(batch.draw, records.buffer)) records.cursor = range;
        batch.addRows(rows, starts[next], starts[next + 1]);
      }
    }
    return next;
  }

  /** The bin's batch, up to date. If it can't be drawn, this reports why, naming the owner of `row`. */
  #batchFor(table: BinTable, bin: Bin, row: number): BinBatch | undefined {
    const { faults } = this.content;
    const material = effectiveMaterial(bin.mesh, this.override ?? bin.material);
    if (!material) {
      faults.report(noMaterial(table.ownerOf(row), bin.mesh), bin);
      return undefined;
    }
    let batch = this.#batches.get(bin);
    if (!batch) {
      batch = new BinBatch(this, this.#records, table, bin);
      this.#batches.set(bin, batch);
    }
    try {
      batch.refresh(bin, material);
      return batch;
    } catch (error) {
      faults.report(error);
      return undefined;
    }
  }
}

/** At one render order, drawables go after the bins that test depth, and before those that draw on top. */
function precedes({ renderOrder }: Drawable, bin: Bin): boolean {
  if (renderOrder !== bin.renderOrder) return renderOrder < bin.renderOrder;
  return bin.state?.depthTest === false;
}
