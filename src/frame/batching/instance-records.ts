import { NO_VERSION } from '../../base/version';
import type { Gpu } from '../../gpu/gpu';
import { RecordBuffer } from '../../gpu/record-buffer';
import { AFFINE_LENGTH } from '../../math/affine';
import type { BinTable } from '../../scene/bin-table';
import { MAX_PAGE_ROWS } from '../../shading/material-shader';
import { RECORD, writeRecord } from './placement';

/** One more than the largest `recordFlags`. */
const FLAG_RANGE = 8 * MAX_PAGE_ROWS;

const record = new Float32Array(RECORD.length);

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

  /** Writes a record for a matrix that has no version, and sends it only if it differs. */
  writeMatrix(matrix: Float64Array, flags: number): void {
    const { data } = this.buffer;
    const at = this.cursor * RECORD.length;
    let differs = false;
    writeRecord(record, 0, matrix, 0, flags);
    for (let i = 0; i < RECORD.length; i++) differs ||= data[at + i] !== record[i];
    data.set(record, at);
    this.#held[this.cursor] = NO_VERSION;
    if (differs) this.#markChanged(this.cursor);
    this.cursor++;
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
