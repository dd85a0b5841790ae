import type { DepthFormat } from '../backend/resources';
import { FrameTexture } from '../frame/passes/frame-texture';
import type { Gpu } from '../gpu/gpu';

const SMALLEST = 64;

/** One texture with a layer for each map of one kind. All have the largest size that any of their lights asks for. */
export class MapArray {
  readonly texture: FrameTexture;
  /** The next layer to draw to. */
  nextLayer = 0;
  readonly #defaultSize: number;
  #maxSize: number;
  #size = 1;
  #layers = 0;

  constructor(gpu: Gpu, name: string, defaultSize: number) {
    this.texture = new FrameTexture(gpu, name);
    this.#defaultSize = defaultSize;
    this.#maxSize = gpu.limits.maxTextureSize;
  }

  reserve(layers: number, size = this.#defaultSize): void {
    this.#layers += layers;
    this.#size = Math.max(this.#size, size);
  }

  /** Sizes the texture for what has been reserved since the last call. */
  describe(format: DepthFormat): void {
    // Blurred shadows are better than no picture, which is what lit materials draw without their maps.
    if (this.texture.hasFailed) this.#maxSize = Math.max(this.texture.width >> 1, SMALLEST);
    const size = Math.min(this.#size, this.#maxSize);
    this.texture.describe(format, size, size, 1, this.#layers || 1);
    this.nextLayer = this.#layers = 0;
    this.#size = 1;
  }
}
