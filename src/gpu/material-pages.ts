import type { BufferHandle } from '../backend/resources';
import type { MaterialType } from '../materials/material-type';
import { uniformSlot, type StructSlot } from '../shading/program';
import { Bindings } from './bindings';
import type { Gpu } from './gpu';

/** The largest uniform block that every device takes, in 4-byte words. */
const PAGE_LENGTH = 4096;
/** A page is allocated whole, so this bounds the memory that a type with few materials takes. */
export const MAX_PAGE_ROWS = 64;

export function pageSlot({ struct }: MaterialType): StructSlot {
  return uniformSlot('material', struct, Math.min(MAX_PAGE_ROWS, Math.floor(PAGE_LENGTH / struct.length)));
}

/** The values of many materials of one type. Each instance names its row, so they can all share one draw. */
export interface MaterialPage {
  readonly type: MaterialType;
  readonly buffer: BufferHandle;
  /** For materials with no texture, which need nothing else. */
  readonly bindings: Bindings;
  readonly freeRows: number[];
}

export class MaterialPages {
  readonly #gpu: Gpu;
  readonly #pages = new Set<MaterialPage>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** A page with a free row. */
  find(type: MaterialType): MaterialPage {
    for (const page of this.#pages) if (page.type === type && page.freeRows.length) return page;
    const slot = pageSlot(type);
    const rows = slot.count!;
    const buffer = this.#gpu.createBuffer(type.name, 'uniform', 4 * rows * type.struct.length);
    const bindings = new Bindings(this.#gpu, type.name, [slot]);
    bindings.setBuffer(0, buffer);
    const page = { type, buffer, bindings, freeRows: Array.from({ length: rows }, (_, i) => rows - 1 - i) };
    this.#pages.add(page);
    return page;
  }

  free(page: MaterialPage, row: number): void {
    if (page.freeRows.push(row) < pageSlot(page.type).count!) return;
    this.#pages.delete(page);
    page.bindings.release();
    this.#gpu.release(page.buffer);
  }
}
