import { NO_VERSION } from '../../base/version';
import type { Gpu } from '../../gpu/gpu';
import { RecordBuffer } from '../../gpu/record-buffer';
import { AFFINE_LENGTH } from '../../math/affine';
import type { BinTable } from '../../scene/bin-table';
import { FLAG_RANGE, RECORD, writeRecord } from './placement';

const record = new Float32Array(RECORD.length);

/** The rows that one view draws, as instance records. It knows what each record holds, and sends only what differs. */
export class InstanceRecords {
  readonly buffer: RecordBuffer;
  /** Where the next record goes. It only moves forward between `begin` and the last `upload`. */
  cursor = 0;
  /** For each record, the version of its row together with its flags. */
  #held = new Float64Array(0);
  /** Whether any record has changed since `begin`. */
  #hasChanged = false;

  constructor(gpu: Gpu) {
    this.buffer = new RecordBuffer(gpu, 'Instances', RECORD);
  }

  begin(count: number): void {
    if (this.buffer.reserve(count)) this.#held = new Float64Array(Math.ceil(this.buffer.data.length / RECORD.length));
    this.cursor = 0;
    this.#hasChanged = false;
  }

  /** Writes a record for each of the rows from `rows[start]` up to `rows[end]`. */
  write({ matrices, versions }: BinTable, rows: Uint32Array, start: number, end: number, flags: number): void {
    const { buffer } = this;
    const held = this.#held;
    for (let i = start, cursor = this.cursor; i < end; i++, cursor++) {
      const row = rows[i];
      const content = versions[row] * FLAG_RANGE + flags;
      if (held[cursor] === content) continue;
      held[cursor] = content;
      // A row that is given the place that it had gets a new version too. A frame with only those sends nothing.
      if (this.#hasChanged) {
        writeRecord(buffer.data, cursor * RECORD.length, matrices, row * AFFINE_LENGTH, flags);
        buffer.markChanged(cursor);
      } else {
        writeRecord(record, 0, matrices, row * AFFINE_LENGTH, flags);
        this.#hasChanged = buffer.set(cursor, record);
      }
    }
    this.cursor += end - start;
  }

  /** Writes the record of a pose, whose matrix and flags have no version, and sends it only if it differs. */
  writeMatrix(matrices: Float64Array, at: number, flags: number): void {
    writeRecord(record, 0, matrices, at, flags);
    this.buffer.set(this.cursor, record);
    this.#held[this.cursor++] = NO_VERSION;
  }

  upload(): void {
    this.buffer.uploadChanges();
  }
}
