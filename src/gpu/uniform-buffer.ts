import type { BufferHandle } from '../backend/resources';
import type { Struct } from '../shading/struct';
import type { Gpu } from './gpu';

/** One struct on a device. Write to `data` freely: `upload` sends it only if it differs from what was sent last. */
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

  upload(): BufferHandle {
    const { data, bits } = this;
    let end = data.length;
    while (end && bits[end - 1] === this.#sent[end - 1]) end--;
    if (end) {
      this.#sent.set(bits);
      this.#gpu.writeBuffer(this.handle, 0, data, 0, end);
    }
    return this.handle;
  }

  release(): void {
    this.#gpu.release(this.handle);
  }
}
