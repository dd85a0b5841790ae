import { NO_VERSION } from '../../base/version';
import { noRanges } from '../../gpu/draw-list';
import { MaterialCopy } from '../../gpu/material-copy';
import type { MergedCopy } from '../../gpu/merged-copy';
import type { Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { SPHERE_LENGTH } from '../../math/affine';
import type { MergedBins } from '../../scene/merged-bins';
import type { Drawable } from '../../scene/seams';
import { Batch } from './batch';
import type { DrawContext } from './draw-context';
import { recordFlags } from './placement';
import { BY_SLOT, RecordsByPass, type SlotRecords } from './slot-records';

/** Slots side by side whose materials have one group of bindings, and which therefore share a draw. */
class Stretch extends Batch {
  /** Any of those materials. */
  material!: Material;
  /** One past its last slot. */
  end = 0;
}

/** Draws merged bins in one pass. Each part is culled by itself, and those in view become a draw's ranges. */
export class MergedBatch implements Drawable {
  renderOrder = 0;
  #merged!: MergedBins;
  #context!: DrawContext;
  /** The first `#count` are the slots in view. */
  #visible = new Uint16Array(0);
  #count = 0;
  readonly #pass = Symbol('pass');
  #records: RecordsByPass | undefined;
  /** These follow the parts' materials, as of this version. */
  #partsVersion = NO_VERSION;
  #flags = new Uint16Array(0);
  readonly #stretches: Stretch[] = [];

  /** Says whether any part is in view. */
  cull(context: DrawContext, merged: MergedBins): boolean {
    const { index, layers, preparing, masks = index.masks } = context.content;
    const { frustum } = context.view;
    const { rows } = merged;
    if (merged !== this.#merged) {
      this.#visible = new Uint16Array(rows.length);
      this.#flags = new Uint16Array(rows.length);
    }
    this.#merged = merged;
    this.#context = context;
    this.renderOrder = merged.renderOrder;
    let count = 0;
    for (let slot = 0; slot < rows.length; slot++) {
      const row = rows[slot];
      if (row < 0) continue;
      const isSeen = masks[row] & layers && frustum.intersects(index.spheres, row * SPHERE_LENGTH);
      if (isSeen || preparing) this.#visible[count++] = slot;
    }
    this.#count = count;
    return count > 0;
  }

  forEachState(visit: (state: MaterialState) => void): void {
    visit(this.#merged.state);
  }

  /** How far in front of the camera the parts in view may reach. */
  farthestDepth(): number {
    const { view, content: { index: { spheres } } } = this.#context;
    let farthest = 0;
    for (let i = 0; i < this.#count; i++) {
      const at = this.#merged.rows[this.#visible[i]] * SPHERE_LENGTH;
      farthest = Math.max(farthest, view.depthOf(spheres, at) + spheres[at + 3]);
    }
    return farthest;
  }

  addDraws(): void {
    const { gpu, content } = this.#context;
    const merged = this.#merged;
    this.#records = gpu.copies.get(merged, RecordsByPass);
    const records = this.#records.get(this.#pass, merged.rows.length);
    if (merged.partsVersion !== this.#partsVersion) this.#findStretches();
    for (let i = 0, start = 0, end = 0; start < this.#count; i++, start = end) {
      const stretch = this.#stretches[i];
      while (end < this.#count && this.#visible[end] < stretch.end) end++;
      try {
        if (end > start) this.#addStretch(stretch, start, end, records);
      } catch (error) {
        content.faults.report(error);
      }
    }
    records.upload();
  }

  release(): void {
    this.#records?.drop(this.#pass);
  }

  #findStretches(): void {
    const { gpu, setup } = this.#context;
    const { parts, state, mirrored, section, partsVersion } = this.#merged;
    const readsMaterial = setup.kind !== 'shadow' || state.alphaMode === 'mask' || !!section;
    let count = 0;
    let latestGroup: unknown;
    for (let slot = 0; slot < parts.length; slot++) {
      const part = parts[slot];
      if (!part) continue;
      const copy = gpu.copies.get(part.material, MaterialCopy);
      const page = copy.refreshValues(part.material);
      const group = readsMaterial && (state.maps.length ? part.material : page);
      if (group !== latestGroup) {
        const stretch = (this.#stretches[count++] ??= new Stretch(mirrored));
        stretch.material = part.material;
        stretch.section = section;
      }
      latestGroup = group;
      this.#stretches[count - 1].end = slot + 1;
      this.#flags[slot] = recordFlags(copy.row, part.bin.receiveShadow);
    }
    this.#stretches.length = count;
    this.#partsVersion = partsVersion;
  }

  /** Draws the slots from `#visible[start]` up to `#visible[end]`. */
  #addStretch(stretch: Stretch, start: number, end: number, records: SlotRecords): void {
    const { draws, content: { index } } = this.#context;
    const { rows } = this.#merged;
    const { draw } = stretch;
    stretch.update(this.#context, this.#merged, stretch.material, BY_SLOT);
    const { firsts } = stretch.store as MergedCopy;
    if (!draw.ranges || draw.ranges.firsts.length < end - start) draw.ranges = noRanges(2 * (end - start));
    const { ranges } = draw;
    let length = 0;
    let total = 0;
    for (let i = start, rangeEnd = -1; i < end; i++) {
      const slot = this.#visible[i];
      records.set(slot, index, rows[slot], this.#flags[slot]);
      if (firsts[slot] !== rangeEnd) ranges.firsts[length++] = firsts[slot];
      rangeEnd = firsts[slot + 1];
      ranges.counts[length - 1] = rangeEnd - ranges.firsts[length - 1];
      total += rangeEnd - firsts[slot];
    }
    ranges.length = length;
    draw.count = total;
    draw.bindings[2] = records.bindings.handle;
    draw.version = NO_VERSION;
    draws.add(draw);
  }
}
