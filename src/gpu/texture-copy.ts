import { VERSION } from '../assets/asset';
import { DiptychError } from '../backend/error';
import type { CompressedFormat, ImageSource, Pixels, TextureRegion } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import type { TextureForm } from '../shading/material-shader';
import { CONTENT, IS_RENDER_TARGET } from '../textures/keys';
import type { Texture } from '../textures/texture';
import type { DeviceTexture, Gpu } from './gpu';
import { Resample } from './resample';

/** The texture's copy on a device, brought up to date. */
export function copyTexture(gpu: Gpu, texture: Texture, wanted: TextureForm): TextureCopy {
  // A render target has one form, in which views leave their light premultiplied.
  const form = IS_RENDER_TARGET in texture ? 'straight' : wanted;
  const copy = gpu.copies.get(texture, TextureCopy, form);
  copy.refresh(texture, form);
  return copy;
}

/** A piece of the image as it was given, on its way into level 0. */
interface Tile {
  readonly texture: DeviceTexture;
  readonly region: TextureRegion;
  readonly pass: Resample;
}

/** One form of a texture on a device, with its mipmaps. */
export class TextureCopy {
  /** Set by `refresh`. */
  texture!: DeviceTexture;
  readonly #gpu: Gpu;
  #version = NO_VERSION;
  /** The size of image that the tiles and mip passes take, or 0 if there are none. */
  #width = 0;
  #height = 0;
  #tiles: Tile[] = [];
  #mipPasses: Resample[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  refresh(texture: Texture, form: TextureForm): void {
    if (texture[VERSION] === this.#version) return;
    const { width, height, pixels, image, encoded } = texture[CONTENT];
    const suffix = texture.colorSpace === 'srgb' && form !== 'data' ? '-srgb' : '';
    const { maxTextureSize, compressedFormats } = this.#gpu.limits;
    const hasWholeBlocks = width % 4 === 0 && height % 4 === 0;
    const compressible = form !== 'premultiplied' && Math.max(width, height) <= maxTextureSize && hasWholeBlocks;
    const transcoded = encoded?.transcode(
      compressible ? compressedFormats.filter((name) => !name.endsWith('srgb')) : [],
    );

    if (transcoded?.format) {
      this.#fillCompressed(texture, (transcoded.format + suffix) as CompressedFormat, transcoded.levels);
    } else {
      if (width !== this.#width || height !== this.#height) this.#create(texture, `rgba8unorm${suffix}`, form);
      const source = pixels ?? image ?? transcoded?.levels[0];
      if (source) this.#fill(texture, source);
      // Most images never change, and one that has changed once is likely to again.
      if (source && this.#version === NO_VERSION) this.#releasePasses();
    }
    this.#version = texture[VERSION];
  }

  /** Fills every level from level 0. */
  queueMips(): void {
    for (let i = 0; i < this.#mipPasses.length; i++) this.#mipPasses[i].queue(this.texture, i + 1);
  }

  release(): void {
    this.#releasePasses();
    this.#gpu.release(this.texture?.handle);
  }

  #create(texture: Texture, format: 'rgba8unorm' | 'rgba8unorm-srgb', form: TextureForm): void {
    this.release();
    const gpu = this.#gpu;
    const label = `${texture}`;
    const limit = gpu.limits.maxTextureSize;
    this.#width = texture.width;
    this.#height = texture.height;
    const factor = Math.ceil(Math.max(texture.width, texture.height) / limit);
    const shrink = (length: number): number => Math.ceil(length / factor);
    const width = shrink(texture.width);
    const height = shrink(texture.height);
    const mips = texture.mipmaps ? Math.floor(Math.log2(Math.max(width, height))) + 1 : 1;
    this.texture = gpu.createTexture({ label, format, width, height, mips, drawable: true });
    for (let mip = 1; mip < mips; mip++) {
      const area = { x: 0, y: 0, width: width >> mip || 1, height: height >> mip || 1 };
      this.#mipPasses.push(new Resample(gpu, this.texture, mip - 1, area));
    }

    const isFirst = this.#version === NO_VERSION;
    if (factor > 1 && isFirst) queueMicrotask(() => gpu.listener.downscaled({ texture, width, height }));
    const { pixels, image, encoded } = texture[CONTENT];
    if (!(pixels || image || encoded) || (factor === 1 && form !== 'premultiplied')) return;
    const side = limit - (limit % factor);
    for (let sourceY = 0; sourceY < texture.height; sourceY += side) {
      for (let sourceX = 0; sourceX < texture.width; sourceX += side) {
        const size = {
          width: Math.min(side, texture.width - sourceX),
          height: Math.min(side, texture.height - sourceY),
        };
        const area = {
          x: sourceX / factor,
          y: sourceY / factor,
          width: shrink(size.width),
          height: shrink(size.height),
        };
        const tile = gpu.createTexture({ label, format, ...size, drawable: true });
        const pass = new Resample(gpu, tile, 0, area, form === 'premultiplied');
        this.#tiles.push({ texture: tile, region: { ...size, sourceX, sourceY }, pass });
      }
    }
  }

  #fill(subject: Texture, source: Pixels | ImageSource): void {
    const { texture } = this;
    try {
      if (!this.#tiles.length) this.#gpu.writeTexture(texture, source, { width: this.#width, height: this.#height });
      for (const tile of this.#tiles) {
        this.#gpu.writeTexture(tile.texture, source, tile.region);
        tile.pass.queue(texture);
      }
    } catch (cause) {
      if ((cause as Error).name !== 'SecurityError') throw cause;
      const message = `${subject}: its image is from another origin. Load it with crossOrigin set, or use loadTexture.`;
      throw new DiptychError('invalid-texture', message, { cause, subject });
    }
    this.queueMips();
  }

  #fillCompressed(texture: Texture, format: CompressedFormat, levels: readonly Pixels[]): void {
    this.release();
    const { width, height } = texture;
    const mips = texture.mipmaps ? levels.length : 1;
    this.texture = this.#gpu.createTexture({ label: `${texture}`, format, width, height, mips });
    for (let mip = 0; mip < mips; mip++) {
      this.#gpu.writeTexture(this.texture, levels[mip], { width: levels[mip].width, height: levels[mip].height, mip });
    }
  }

  #releasePasses(): void {
    for (const pass of this.#mipPasses.splice(0)) pass.release();
    for (const { texture, pass } of this.#tiles.splice(0)) {
      pass.release();
      this.#gpu.release(texture.handle);
    }
    this.#width = 0;
  }
}
