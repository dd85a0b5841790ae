import type { TextureFormat, TextureHandle } from '../../backend/resources';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { TexturePool, type AttachmentDescriptor, type PoolEntry } from '../../gpu/texture-pool';

type Descriptor = { -readonly [Key in keyof AttachmentDescriptor]: AttachmentDescriptor[Key] };

/**
 * A named texture that passes write and read within a frame. It has memory, from the device's pool, only from the
 * first pass that uses it to the last.
 */
export class FrameTexture {
  /** For the pass list: the last pass of the frame that reads or writes it, once that is known. */
  lastPass: object | undefined;
  /** For the pass list: whether a pass after the one being looked at needs its contents. */
  needed = false;
  readonly #gpu: Gpu;
  readonly #pool: TexturePool;
  readonly #descriptor: Descriptor;
  #entry: PoolEntry | undefined;
  #borrowed = false;
  #kept = false;

  constructor(gpu: Gpu, name: string) {
    this.#gpu = gpu;
    this.#pool = gpu.singleton(TexturePool);
    this.#descriptor = { label: name, format: 'rgba8unorm', width: 1, height: 1 };
  }

  get name(): string {
    return this.#descriptor.label;
  }

  get format(): TextureFormat {
    return this.#descriptor.format;
  }

  get width(): number {
    return this.#descriptor.width;
  }

  get height(): number {
    return this.#descriptor.height;
  }

  get samples(): 1 | 4 {
    return this.#descriptor.samples ?? 1;
  }

  get kept(): boolean {
    return this.#kept;
  }

  /** Whether the device had no memory for what it was last lent. */
  get hasFailed(): boolean {
    return !!this.#entry && this.#gpu.hasFailed(this.handle);
  }

  /** Valid while a pass that uses it is recorded, and for as long as it is kept. */
  get texture(): DeviceTexture {
    return this.#entry!.texture;
  }

  get handle(): TextureHandle {
    return this.texture.handle;
  }

  /** Says what this frame needs. With `layers` it is an array. */
  describe(format: TextureFormat, width: number, height: number, samples: 1 | 4 = 1, layers?: number): this {
    const descriptor = this.#descriptor;
    descriptor.format = format;
    descriptor.width = width;
    descriptor.height = height;
    descriptor.samples = samples;
    descriptor.dimension = layers ? '2d-array' : '2d';
    descriptor.layers = layers ?? 1;
    return this;
  }

  /** Makes the texture keep its memory and contents after the frame, until `recycle` is called. */
  keep(): void {
    this.#kept = true;
  }

  /** Gives it memory, unless it has some. */
  borrow(): void {
    if (!this.#borrowed) this.#entry = this.#pool.borrow(this.#descriptor, this.#entry);
    this.#borrowed = true;
  }

  /** Lets other passes use its memory. */
  recycle(): void {
    if (this.#borrowed) this.#entry!.busy = false;
    this.#borrowed = this.#kept = false;
  }

  release(): void {
    this.recycle();
    this.#pool.forget(this.#entry);
    this.#entry = undefined;
  }
}
