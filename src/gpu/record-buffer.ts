import type { BufferHandle } from '../backend/resources';
import type { VertexFields } from '../shading/vertex-fields';
import type { Gpu } from './gpu';

/** A write has a cost of its own, so changes with up to this many bytes between them are sent as one. */
const WRITE_GAP = 2048;

/** A vertex buffer of equal records that is refilled from frame to frame, and grows to fit. */
export class RecordBuffer {
  /** The numbers in each record. */
  readonly stride: number;
  data = new Float32Array(0);
  /** Set by the first `reserve` that asks for any room. */
  handle!: BufferHandle;
  readonly #gpu: Gpu;
  readonly #label: string;
  /** The changed records that are yet to be sent. */
  #firstChanged = 0;
  #endChanged = 0;

  constructor(gpu: Gpu, label: string, fields: VertexFields) {
    this.#gpu = gpu;
    this.#label = label;
    this.stride = fields.length;
  }

  /** Makes room for `count` records before they are written. True if that emptied the buffer and changed its handle. */
  reserve(count: number): boolean {
    const needed = count * this.stride;
    if (needed <= this.data.length) return false;
    const length = Math.max(needed, Math.min(2 * this.data.length, Math.floor(this.#gpu.limits.maxBufferSize / 4)));
    const handle = this.#gpu.createBuffer(this.#label, 'vertex', 4 * length);
    this.release();
    this.handle = handle;
    this.data = new Float32Array(length);
    this.#firstChanged = this.#endChanged = 0;
    return true;
  }

  /** Says that a record has been written. Go in rising order, and end with `uploadChanges`. */
  markChanged(record: number): void {
    if (4 * this.stride * (record - this.#endChanged) > WRITE_GAP) this.uploadChanges();
    if (!this.#endChanged) this.#firstChanged = record;
    this.#endChanged = record + 1;
  }

  /** Writes a record unless it has these values already, and says whether it did. */
  set(record: number, values: Float32Array): boolean {
    const { data, stride } = this;
    const at = record * stride;
    let same = 0;
    while (same < stride && data[at + same] === values[same]) same++;
    if (same === stride) return false;
    for (let i = same; i < stride; i++) data[at + i] = values[i];
    this.markChanged(record);
    return true;
  }

  uploadChanges(): void {
    this.upload(this.#firstChanged, this.#endChanged);
    this.#endChanged = 0;
  }

  /** Sends the records from `start` up to `end`. */
  upload(start: number, end: number): void {
    const { stride } = this;
    if (end > start) {
      this.#gpu.writeBuffer(this.handle, 4 * start * stride, this.data, start * stride, (end - start) * stride);
    }
  }

  release(): void {
    this.#gpu.release(this.handle);
  }
}
