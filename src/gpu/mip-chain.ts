import type { Rectangle } from '../backend/resources';
import type { DeviceTexture, Gpu } from './gpu';
import { Resample } from './resample';

/** How many levels take a texture of this size down to one texel. */
export function mipCount(width: number, height: number): number {
  return Math.floor(Math.log2(Math.max(width, height))) + 1;
}

/** The texels of the next level that depend on a span along one side of a level. */
export function shrinkSpan(start: number, length: number, side: number): [start: number, length: number] {
  const nextSide = side >> 1 || 1;
  const first = Math.floor((start * nextSide) / side);
  return [first, Math.ceil(((start + length) * nextSide) / side) - first];
}

/** The passes that fill a texture's mipmaps. They are kept from one use to the next, until `release`. */
export class MipChain {
  readonly #gpu: Gpu;
  readonly #passes: Resample[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Fills every level from level 0, or as much as depends on `part`. Call `release` before giving another texture. */
  queue(texture: DeviceTexture, part?: Rectangle): void {
    const { mips = 1 } = texture;
    let { width, height } = texture;
    for (let mip = 1; mip < mips; mip++) {
      if (part) {
        const [x, partWidth] = shrinkSpan(part.x, part.width, width);
        const [y, partHeight] = shrinkSpan(part.y, part.height, height);
        part = { x, y, width: partWidth, height: partHeight };
      }
      width = width >> 1 || 1;
      height = height >> 1 || 1;
      this.#passes[mip - 1] ??= new Resample(this.#gpu, texture, mip - 1, { x: 0, y: 0, width, height });
      this.#passes[mip - 1].queue(texture, mip, part);
    }
  }

  release(): void {
    for (const pass of this.#passes.splice(0)) pass.release();
  }
}
