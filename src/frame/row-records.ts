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

  /** The cursor only ever moves forward between `begin` and `upload`. */
  write(table: BinTable, slot: number, materialRow: number, receivesShadow: number): void {
    const cursor = this.cursor++;
    const content = table.stamps[slot] * MAX_PAGE_ROWS + materialRow;
    if (this.#held[cursor] === content) return;
    this.#held[cursor] = content;
    if (!this.#endChanged) this.#firstChanged = cursor;
    this.#endChanged = cursor + 1;

    const { data } = this.buffer;
    const { matrices } = table;
    const to = cursor * RECORD.length;
    const from = slot * AFFINE_LENGTH;
    for (let i = 0; i < AFFINE_LENGTH; i++) data[to + i] = matrices[from + i];
    data[to + AFFINE_LENGTH] = materialRow;
    data[to + AFFINE_LENGTH + 1] = receivesShadow;
  }

  upload(): void {
    this.buffer.upload(this.#firstChanged, this.#endChanged);
  }
}
