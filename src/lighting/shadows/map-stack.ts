import type { DeviceTexture, Gpu } from '../../gpu/gpu';

/** One texture with a layer for each map of one kind. All have the largest size that any of their lights asks for. */
export class MapStack {
  /** Set by `fit`. */
  texture!: DeviceTexture;
  /** The next layer to draw to. */
  next = 0;
  readonly #gpu: Gpu;
  readonly #defaultSize: number;
  #size = 1;
  #layers = 0;

  constructor(gpu: Gpu, defaultSize: number) {
    this.#gpu = gpu;
    this.#defaultSize = defaultSize;
  }

  reserve(layers: number, size = this.#defaultSize): void {
    this.#layers += layers;
    this.#size = Math.max(this.#size, size);
  }

  /** Makes room for what has been reserved since the last call. */
  fit(): void {
    const size = Math.min(this.#size, this.#gpu.limits.maxTextureSize);
    const layers = this.#layers || 1;
    this.next = this.#layers = 0;
    this.#size = 1;
    if (this.texture?.width === size && this.texture.layers === layers) return;
    this.release();
    this.texture = this.#gpu.createTexture({
      label: 'Shadow maps',
      format: 'depth32float',
      dimension: '2d-array',
      width: size,
      height: size,
      layers,
      drawable: true,
    });
  }

  release(): void {
    this.#gpu.release(this.texture?.handle);
  }
}
