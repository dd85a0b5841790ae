import type { BindingsHandle, BufferHandle, Sampler, TextureBinding } from '../backend/resources';
import type { Slot } from '../shading/program';
import type { DeviceTexture, Gpu } from './gpu';

/** One group of resources. They may be set every frame: the device hears only of changes. */
export class Bindings {
  readonly slots: readonly Slot[];
  readonly #gpu: Gpu;
  readonly #label: string;
  readonly #resources: (BufferHandle | TextureBinding)[] = [];
  #handle: BindingsHandle | undefined;

  constructor(gpu: Gpu, label: string, slots: readonly Slot[]) {
    this.#gpu = gpu;
    this.#label = label;
    this.slots = slots;
  }

  /** Every slot must have been set. */
  get handle(): BindingsHandle {
    return (this.#handle ??= this.#gpu.createBindings({
      label: this.#label,
      layout: this.slots,
      resources: [...this.#resources],
    }));
  }

  setBuffer(index: number, buffer: BufferHandle): void {
    if (this.#resources[index] === buffer) return;
    this.#resources[index] = buffer;
    this.release();
  }

  setTexture(index: number, { handle: texture }: DeviceTexture, sampler?: Sampler, mip?: number): void {
    const old = this.#resources[index] as TextureBinding | undefined;
    if (old?.texture === texture && old.sampler === sampler && old.mip === mip) return;
    this.#resources[index] = { texture, sampler, mip };
    this.release();
  }

  /** Leaves the resources themselves alone. */
  release(): void {
    this.#gpu.release(this.#handle);
    this.#handle = undefined;
  }
}
