import type { Pass } from '../backend/pass';
import { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import { Retainer } from '../gpu/retainer';
import { effectiveMaterial, noMaterial } from '../materials/effective-material';
import type { Material } from '../materials/material';
import { SPHERE_LENGTH } from '../math/affine';
import type { Bin } from '../scene/bin';
import type { BinTable } from '../scene/bin-table';
import type { SceneIndex } from '../scene/scene-index';
import { Batch } from './batch';
import { BlendList, type BlendSource } from './blend-list';
import type { Faults } from './faults';
import { Lens } from './lens';
import type { PassSetup } from './pass-setup';
import { BY_RECORD } from './placement';
import { RowRecords } from './row-records';
import type { ColorTier } from './stage';

/** Something in a scene that makes its own draws. */
export interface Drawable {
  readonly renderOrder: number;
  /** @internal Adds to `pass.list` what is opaque, and to `pass.blended` what isn't. It may throw a fault. */
  drawIn(pass: MeshPass): void;
}

/** What one pass is to draw. */
export interface Subject {
  readonly index: SceneIndex;
  /** The frame's `drawMesh` calls, if they belong with this scene. */
  readonly calls: (BinTable & Drawable) | undefined;
  readonly layers: number;
  readonly faults: Faults;
  /** The best tier that the renderer may use. */
  readonly tier: ColorTier;
  /** Whether to ready everything on the device, in view or not, for `prepare`. */
  readonly preparing: boolean;
}

/** The rows of one bin that are in view. */
const seen: number[] = [];

class BinBatch extends Batch implements BlendSource {
  readonly #pass: MeshPass;
  readonly #table: BinTable;
  readonly #receivesShadow: number;

  constructor(pass: MeshPass, table: BinTable, bin: Bin) {
    super();
    this.#pass = pass;
    this.#table = table;
    this.#receivesShadow = +bin.receiveShadow;
  }

  drawBlended(slot: number): void {
    const { list, records } = this.#pass;
    seen[0] = slot;
    list.addRecords(this.draw, records.buffer, records.cursor, 1);
    records.write(this.#table, seen, 1, this.materialRow, this.#receivesShadow);
  }
}

/** Culls and batches a scene for one pass, through one lens. */
export class MeshPass {
  readonly gpu: Gpu;
  readonly lens: Lens;
  readonly list = new DrawList();
  readonly blended = new BlendList();
  readonly records: RowRecords;
  /** For what drawables keep from frame to frame. */
  readonly retainer: Retainer;
  /** Set by `addOpaque`. */
  setup!: PassSetup;
  subject!: Subject;
  readonly #batches = new WeakMap<Bin, BinBatch>();
  readonly #drawables: Drawable[] = [];
  /** Where the next bin's records start, however few before it are in view, so that its draw stays the same. */
  #nextRange = 0;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.lens = new Lens(gpu);
    this.records = new RowRecords(gpu);
    this.retainer = new Retainer(gpu);
  }

  /** Starts the pass: lists the opaque draws in order, and gathers the transparent items in `blended`. */
  addOpaque(setup: PassSetup, subject: Subject): void {
    const { index, calls } = subject;
    this.setup = setup;
    this.subject = subject;
    this.list.clear();
    this.records.begin(index.size + (calls?.size ?? 0));
    this.blended.count = this.#nextRange = 0;

    let count = 0;
    for (; count < index.drawables.length; count++) this.#enlist(index.drawables[count], count);
    if (calls) this.#enlist(calls, count++);
    let next = 0;
    for (let i = 0; i < index.bins.length; i++) {
      const bin = index.bins[i];
      for (; next < count && precedes(this.#drawables[next], bin); next++) this.#addDrawable(this.#drawables[next]);
      this.addBin(index, bin);
    }
    for (; next < count; next++) this.#addDrawable(this.#drawables[next]);
    this.#drawables.fill(undefined!);
  }

  addBin(table: BinTable, bin: Bin): void {
    const { records, list, lens } = this;
    const material = effectiveMaterial(bin.mesh, bin.material);
    const blends = this.blends(material);
    const range = this.#nextRange;
    if (!blends) this.#nextRange += bin.size;
    if (!this.includes(bin, material)) return;
    if (this.subject.preparing) return void (material && this.#batchFor(table, bin, material, bin.slots[0]));

    // A bin with nothing in view costs the device nothing, not even its first upload.
    const count = this.#cull(table, bin);
    const batch = count && this.#batchFor(table, bin, material, seen[0]);
    if (!batch) return;

    if (blends) {
      for (let i = 0; i < count; i++) {
        const slot = seen[i];
        const depth = lens.depthOf(table.spheres, slot * SPHERE_LENGTH);
        this.blended.add(batch, slot, bin.renderOrder, depth, table.ranks[slot]);
      }
    } else {
      if (!list.continues(batch.draw, records.buffer)) records.cursor = range;
      list.addRecords(batch.draw, records.buffer, records.cursor, count);
      records.write(table, seen, count, batch.materialRow, +bin.receiveShadow);
    }
  }

  /** Lists the transparent draws, from back to front. */
  addBlended(): void {
    this.records.cursor = this.#nextRange;
    this.blended.drain();
    this.records.upload();
  }

  queue(pass: Pass): void {
    this.list.queue(this.gpu, pass);
    this.retainer.sweep();
  }

  /** Whether the pass draws such a thing at all. Light that is only added casts no shadow. */
  includes({ castShadow }: { readonly castShadow: boolean }, material: Material | undefined): boolean {
    return !!this.setup.colorFormat || (castShadow && material?.alphaMode !== 'add');
  }

  /** Whether the pass must sort what has this material. */
  blends(material: Material | undefined): boolean {
    return !!this.setup.colorFormat && !!material?.isTransparent;
  }

  release(): void {
    this.lens.release();
    this.records.buffer.release();
    this.retainer.release();
  }

  /** An insertion sort, which is stable and allocates nothing. */
  #enlist(drawable: Drawable, at: number): void {
    const drawables = this.#drawables;
    for (; at && drawables[at - 1].renderOrder > drawable.renderOrder; at--) drawables[at] = drawables[at - 1];
    drawables[at] = drawable;
  }

  #addDrawable(drawable: Drawable): void {
    try {
      drawable.drawIn(this);
    } catch (error) {
      this.subject.faults.report(error);
    }
  }

  /** Fills `seen`, and gives how many it holds. */
  #cull({ masks, spheres }: BinTable, { slots, size }: Bin): number {
    const { frustum } = this.lens;
    const layers = this.subject.layers | 0;
    let count = 0;
    for (let place = 0; place < size; place++) {
      const slot = slots[place];
      if (masks[slot] & layers && frustum.sees(spheres, slot * SPHERE_LENGTH)) seen[count++] = slot;
    }
    return count;
  }

  #batchFor(table: BinTable, bin: Bin, material: Material | undefined, slot: number): BinBatch | undefined {
    const { faults } = this.subject;
    if (!material) return void faults.report(noMaterial(table.drawer(slot), bin.mesh), bin);
    let batch = this.#batches.get(bin);
    if (!batch) this.#batches.set(bin, (batch = new BinBatch(this, table, bin)));
    try {
      batch.update(this.gpu, this.setup, bin, material, BY_RECORD, bin.mirrored);
      return batch;
    } catch (error) {
      return void faults.report(error);
    }
  }
}

/** At one render order, drawables go after the bins that test depth, and before those that draw on top. */
function precedes({ renderOrder }: Drawable, bin: Bin): boolean {
  if (renderOrder !== bin.renderOrder) return renderOrder < bin.renderOrder;
  return effectiveMaterial(bin.mesh, bin.material)?.depthTest === false;
}
