import type { BufferHandle } from '../backend/resources';
import type { StructSlot } from '../shading/program';
import { Bindings } from './bindings';
import type { Gpu } from './gpu';

/** The values of many materials of one type. Each instance names its row, so they can all share one draw. */
export interface MaterialPage {
  readonly slot: StructSlot;
  readonly buffer: BufferHandle;
  /** For materials with no texture, which need nothing else. */
  readonly bindings: Bindings;
  readonly freeRows: number[];
}

/** All the pages of a device. */
export class MaterialPages {
  readonly #gpu: Gpu;
  /** By slot, the pages that may have a free row. A search drops the full ones, and so passes each only once. */
  readonly #open = new WeakMap<StructSlot, Set<MaterialPage>>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** A page for this slot that has a free row. */
  find(label: string, slot: StructSlot): MaterialPage {
    const open = this.#open.get(slot) ?? new Set();
    for (const page of open) {
      if (page.freeRows.length) return page;
      open.delete(page);
    }
    const rows = slot.count!;
    const buffer = this.#gpu.createBuffer(label, 'uniform', 4 * rows * slot.struct.length);
    const bindings = new Bindings(this.#gpu, label, [slot]);
    bindings.setBuffer(0, buffer);
    const page = { slot, buffer, bindings, freeRows: Array.from({ length: rows }, (_, i) => rows - 1 - i) };
    this.#open.set(slot, open.add(page));
    return page;
  }

  free(page: MaterialPage, row: number): void {
    const open = this.#open.get(page.slot)?.add(page);
    page.freeRows.push(row);
    if (page.freeRows.length < page.slot.count!) return;
    open?.delete(page);
    page.bindings.release();
    this.#gpu.release(page.buffer);
  }
}
