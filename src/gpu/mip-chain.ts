import type { DeviceTexture, Gpu } from './gpu';
import { Resample } from './resample';

/** How many levels take a texture of this size down to one texel. */
export function mipCount(width: number, height: number): number {
  return Math.floor(Math.log2(Math.max(width, height))) + 1;
}

/** The passes that fill a texture's mipmaps. They are kept from one use to the next, until `release`. */
export class MipChain {
  readonly #gpu: Gpu;
  readonly #passes: Resample[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Fills every level from level 0. Call `release` before giving it another texture. */
  queue(texture: DeviceTexture): void {
    const { width, height, mips = 1 } = texture;
    for (let mip = 1; mip < mips; mip++) {
      this.#passes[mip - 1] ??= new Resample(this.#gpu, texture, mip - 1, {
        x: 0,
        y: 0,
        width: width >> mip || 1,
        height: height >> mip || 1,
      });
      this.#passes[mip - 1].queue(texture, mip);
    }
  }

  release(): void {
    for (const pass of this.#passes.splice(0)) pass.release();
  }
}
