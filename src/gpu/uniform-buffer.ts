import type { BufferHandle } from '../backend/resources';
import type { Struct } from '../shading/struct';
import type { Gpu } from './gpu';

/** Two changes this many words apart are sent in two writes, and nearer ones in one. */
const WRITE_GAP = 256;

/** One struct on a device. Write to `data` freely: `upload` sends only the parts that differ from what it sent last. */
export class UniformBuffer<Field extends string = string> {
  readonly data: Float32Array;
  /** The same memory, for fields of integers. */
  readonly bits: Int32Array;
  readonly offsets: Readonly<Record<Field, number>>;
  readonly handle: BufferHandle;
  readonly #gpu: Gpu;
  readonly #sent: Int32Array;

  constructor(gpu: Gpu, struct: Struct<Field>) {
    this.#gpu = gpu;
    this.handle = gpu.createBuffer(struct.name, 'uniform', 4 * struct.length);
    this.#sent = new Int32Array(struct.length);
    this.data = new Float32Array(struct.length);
    this.bits = new Int32Array(this.data.buffer);
    this.offsets = struct.offsets;
  }

  set(field: Field, value: number | ArrayLike<number>): void {
    if (typeof value === 'number') this.data[this.offsets[field]] = value;
    else this.data.set(value, this.offsets[field]);
  }

  /** Give `length` where shaders will read only so many of the words. */
  upload(length = this.bits.length): BufferHandle {
    const { data, bits } = this;
    const sent = this.#sent;
    for (let start = 0; start < length; start++) {
      if (bits[start] === sent[start]) continue;
      let end = start;
      for (let i = start; i < length && i < end + WRITE_GAP; i++) {
        if (bits[i] !== sent[i]) end = i + 1;
        sent[i] = bits[i];
      }
      this.#gpu.writeBuffer(this.handle, 4 * start, data, start, end - start);
      start = end;
    }
    return this.handle;
  }

  release(): void {
    this.#gpu.release(this.handle);
  }
}
