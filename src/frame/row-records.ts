import type { Gpu } from '../gpu/gpu';
import { MAX_PAGE_ROWS } from '../gpu/material-pages';
import { RecordBuffer } from '../gpu/record-buffer';
import { AFFINE_LENGTH } from '../math/affine';
import type { BinTable } from '../scene/bin-table';
import { RECORD } from './placement';

/** The rows that one pass draws, as instance records. It knows what each record holds, and sends only what differs. */
export class RowRecords {
  readonly buffer: RecordBuffer;
  /** Where the next record goes. */
  cursor = 0;
  #held = new Float64Array(0);
  #firstChanged = 0;
  #endChanged = 0;

  constructor(gpu: Gpu) {
    this.buffer = new RecordBuffer(gpu, 'Instances', RECORD);
  }

  begin(count: number): void {
    if (this.buffer.reserve(count)) this.#held = new Float64Array(Math.ceil(this.buffer.data.length / RECORD.length));
    this.cursor = this.#endChanged = 0;
  }

  /** Writes the first `count` of `slots`. The cursor only ever moves forward between `begin` and `upload`. */
  write({ matrices, stamps }: BinTable, slots: number[], count: number, materialRow: number, shadowed: number): void {
    const { data } = this.buffer;
    const held = this.#held;
    for (let i = 0, cursor = this.cursor; i < count; i++, cursor++) {
      const content = stamps[slots[i]] * MAX_PAGE_ROWS + materialRow;
      if (held[cursor] === content) continue;
      held[cursor] = content;
      if (!this.#endChanged) this.#firstChanged = cursor;
      this.#endChanged = cursor + 1;

      let to = cursor * RECORD.length;
      for (let from = slots[i] * AFFINE_LENGTH, end = from + AFFINE_LENGTH; from < end; from += 4, to += 4) {
        data[to] = matrices[from];
        data[to + 1] = matrices[from + 1];
        data[to + 2] = matrices[from + 2];
        data[to + 3] = matrices[from + 3];
      }
      data[to] = materialRow;
      data[to + 1] = shadowed;
    }
    this.cursor += count;
  }

  upload(): void {
    this.buffer.upload(this.#firstChanged, this.#endChanged);
  }
}
