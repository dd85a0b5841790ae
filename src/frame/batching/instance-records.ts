import { NO_VERSION, type Version } from '../../base/version';
import type { Gpu } from '../../gpu/gpu';
import { RecordBuffer } from '../../gpu/record-buffer';
import { AFFINE_LENGTH } from '../../math/affine';
import type { BinTable } from '../../scene/bin-table';
import { FLAG_RANGE, RECORD, writeRecord } from './placement';

const record = new Float32Array(RECORD.length);

/** Says where the records of a list of rows were last written, and from what. */
export class WrittenRun {
  recording = -1;
  cursor = 0;
  version = NO_VERSION;
  flags = 0;
}

/** The rows that one view draws, as instance records. It knows what each record holds, and sends only what differs. */
export class InstanceRecords {
  readonly buffer: RecordBuffer;
  /** Where the next record goes. It only moves forward between `begin` and the last `upload`. */
  cursor = 0;
  /** For each record, the version of its row together with its flags. */
  #held = new Float64Array(0);
  /** Whether any record has changed since `begin`. */
  #hasChanged = false;
  /** Counts the calls of `begin`, and the times that the buffer was emptied. */
  #recording = 0;

  constructor(gpu: Gpu) {
    this.buffer = new RecordBuffer(gpu, 'Instances', RECORD);
  }

  begin(count: number): void {
    const wasEmptied = this.buffer.reserve(count);
    if (wasEmptied) this.#held = new Float64Array(Math.ceil(this.buffer.data.length / RECORD.length));
    this.#recording += wasEmptied ? 2 : 1;
    this.cursor = 0;
    this.#hasChanged = false;
  }

  /** Whether the last recording left this version of a list at the cursor. If it didn't, write the list next. */
  holds(run: WrittenRun, version: Version, flags: number): boolean {
    const isRecent = run.recording === this.#recording - 1;
    const isSame = run.cursor === this.cursor && run.version === version && run.flags === flags;
    run.recording = this.#recording;
    run.cursor = this.cursor;
    run.version = version;
    run.flags = flags;
    return isRecent && isSame;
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
