import type { TextureFormat } from '../backend/resources';
import type { DeviceTexture, Gpu } from './gpu';

/** A texture to draw to, made again whenever another size or format is wanted. */
export class ScratchTexture {
  current: DeviceTexture | undefined;
  readonly #gpu: Gpu;
  readonly #label: string;

  constructor(gpu: Gpu, label: string) {
    this.#gpu = gpu;
    this.#label = label;
  }

  fit(format: TextureFormat, width: number, height: number, samples: 1 | 4 = 1): DeviceTexture {
    const old = this.current;
    if (old?.format === format && old.width === width && old.height === height && old.samples === samples) return old;
    this.release();
    this.current = this.#gpu.createTexture({ label: this.#label, format, width, height, samples, drawable: true });
    return this.current;
  }

  release(): void {
    this.#gpu.release(this.current?.handle);
    this.current = undefined;
  }
}
