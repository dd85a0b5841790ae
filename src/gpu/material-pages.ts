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
  readonly #pages = new Set<MaterialPage>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** A page for this slot that has a free row. */
  find(label: string, slot: StructSlot): MaterialPage {
    for (const page of this.#pages) if (page.slot === slot && page.freeRows.length) return page;
    const rows = slot.count!;
    const buffer = this.#gpu.createBuffer(label, 'uniform', 4 * rows * slot.struct.length);
    const bindings = new Bindings(this.#gpu, label, [slot]);
    bindings.setBuffer(0, buffer);
    const page = { slot, buffer, bindings, freeRows: Array.from({ length: rows }, (_, i) => rows - 1 - i) };
    this.#pages.add(page);
    return page;
  }

  free(page: MaterialPage, row: number): void {
    page.freeRows.push(row);
    if (page.freeRows.length < page.slot.count!) return;
    this.#pages.delete(page);
    page.bindings.release();
    this.#gpu.release(page.buffer);
  }
}
