import { NO_VERSION } from '../../base/version';
import type { Gpu } from '../../gpu/gpu';
import { RecordBuffer } from '../../gpu/record-buffer';
import { AFFINE_LENGTH, translateAffine } from '../../math/affine';
import type { Point } from '../../math/vectors';
import type { BinTable } from '../../scene/bin-table';
import { MAX_PAGE_ROWS } from '../../shading/material-shader';
import { RECORD, writeRecord } from './placement';

/** One more than the largest `recordFlags`. */
const FLAG_RANGE = 8 * MAX_PAGE_ROWS;

const moved = new Float64Array(AFFINE_LENGTH);

/** The rows that one view draws, as instance records. It knows what each record holds, and sends only what differs. */
export class InstanceRecords {
  readonly buffer: RecordBuffer;
  /** Where the next record goes. It only moves forward between `begin` and the last `upload`. */
  cursor = 0;
  /** For each record, the version of its row together with its flags. */
  #held = new Float64Array(0);
  #firstChanged = 0;
  #endChanged = 0;

  constructor(gpu: Gpu) {
    this.buffer = new RecordBuffer(gpu, 'Instances', RECORD);
  }

  begin(count: number): void {
    if (this.buffer.reserve(count)) this.#held = new Float64Array(Math.ceil(this.buffer.data.length / RECORD.length));
    this.cursor = 0;
  }

  /** Writes a record for each of the rows from `rows[start]` up to `rows[end]`. */
  write({ matrices, versions }: BinTable, rows: Uint32Array, start: number, end: number, flags: number): void {
    const { data } = this.buffer;
    const held = this.#held;
    for (let i = start, cursor = this.cursor; i < end; i++, cursor++) {
      const row = rows[i];
      const content = versions[row] * FLAG_RANGE + flags;
      if (held[cursor] === content) continue;
      held[cursor] = content;
      this.#markChanged(cursor);
      writeRecord(data, cursor * RECORD.length, matrices, row * AFFINE_LENGTH, flags);
    }
    this.cursor += end - start;
  }

  /** Writes the record of one row whose vertices are measured from `offset`. Its version doesn't cover that. */
  writeWithOffset({ matrices }: BinTable, row: number, offset: Readonly<Point>, flags: number): void {
    translateAffine(moved, 0, matrices, row * AFFINE_LENGTH, offset);
    this.#held[this.cursor] = NO_VERSION;
    this.#markChanged(this.cursor);
    writeRecord(this.buffer.data, this.cursor++ * RECORD.length, moved, 0, flags);
  }

  upload(): void {
    this.buffer.upload(this.#firstChanged, this.#endChanged);
    this.#endChanged = 0;
  }

  #markChanged(record: number): void {
    if (!this.#endChanged) this.#firstChanged = record;
    this.#endChanged = record + 1;
  }
}
