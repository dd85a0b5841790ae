import type { BufferHandle } from '../backend/resources';
import type { VertexFields } from '../shading/vertex-fields';
import type { Gpu } from './gpu';

/** A vertex buffer of equal records that is refilled from frame to frame, and grows to fit. */
export class RecordBuffer {
  /** The numbers in each record. */
  readonly stride: number;
  data = new Float32Array(0);
  /** Set by the first `reserve` that asks for any room. */
  handle!: BufferHandle;
  readonly #gpu: Gpu;
  readonly #label: string;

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
    return true;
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
