import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { mipCount } from '../../gpu/mip-chain';
import type { Releasable } from '../../gpu/releasable';
import { Resample } from '../../gpu/resample';
import type { FramePass } from '../passes/frame-pass';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';

/** A texture for a copy of a frame's, with the passes that fill its mipmaps. */
export class MippedCopy {
  texture: DeviceTexture | undefined;
  readonly #gpu: Gpu;
  #shrinks: (FramePass & Releasable)[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Gives the texture, with the format and the size of this one. */
  fit({ format, width, height }: FrameTexture): DeviceTexture {
    const old = this.texture;
    if (old?.format === format && old.width === width && old.height === height) return old;
    this.release();
    const mips = mipCount(width, height);
    this.texture = this.#gpu.createTexture({ label: 'Backdrop', format, width, height, mips, drawable: true });
    this.#shrinks = shrinkPasses(this.#gpu, this.texture, mips);
    return this.texture;
  }

  addShrinks(passes: PassList, condition: (() => boolean) | undefined): void {
    for (let i = 0; i < this.#shrinks.length; i++) passes.add(this.#shrinks[i], condition);
  }

  release(): void {
    for (const pass of this.#shrinks) pass.release();
    this.#gpu.release(this.texture?.handle);
  }
}

/** Each fills one level from the level above it. */
function shrinkPasses(gpu: Gpu, texture: DeviceTexture, mips: number): (FramePass & Releasable)[] {
  return Array.from({ length: mips - 1 }, (_, above) => {
    const mip = above + 1;
    const area = { x: 0, y: 0, width: texture.width >> mip || 1, height: texture.height >> mip || 1 };
    const resample = new Resample(gpu, texture, above, area);
    return {
      kind: 'copy',
      name: 'Backdrop level',
      reads: [],
      color: texture,
      colorMip: mip,
      record: (draws) => draws.add(resample.drawFor(texture)),
      release: () => resample.release(),
    };
  });
}
