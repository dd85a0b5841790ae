import { VERSION } from '../assets/asset';
import type { Limits } from '../backend/backend';
import { partsEditedSince } from '../assets/edit-log';
import { DiptychError } from '../backend/error';
import type { CompressedFormat, ImageSource, Pixels, TextureRegion } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import type { TextureForm } from '../shading/material-layout';
import { CONTENT, DEVICE_COPY, OWN_COPY } from '../textures/keys';
import { encloseBoxes, mergeBoxes, readBox, type TexelBox } from '../textures/region';
import type { TargetTexture } from '../textures/target-texture';
import type { Texture } from '../textures/texture';
import { downscaleFactor, DownscaleNotice } from './downscale';
import type { DeviceTexture, Gpu } from './gpu';
import { keepFault, type KeptFault } from './kept-fault';
import { MipChain, mipCount } from './mip-chain';
import { Resample } from './resample';

/** The limits of every device that is running. A loader reads them to transcode before a frame needs the result. */
export const runningLimits = new Set<Limits>();

/** A kind of texture that brings its own way to a device. */
export interface OwnCopy {
  [OWN_COPY](gpu: Gpu, form: TextureForm): DeviceTexture;
}

/** The texture's copy on a device, brought up to date. */
export function copyTexture(gpu: Gpu, texture: Texture, form: TextureForm): DeviceTexture {
  // A render target has one form, in which views leave their light premultiplied.
  if (DEVICE_COPY in texture) return (texture as TargetTexture)[DEVICE_COPY](gpu) as DeviceTexture;
  if (OWN_COPY in texture) return (texture as OwnCopy)[OWN_COPY](gpu, form);
  return gpu.copies.get(texture, TextureCopy, form).refresh(texture, form);
}

/** A piece of the image as it was given, on its way into level 0. */
interface Tile {
  readonly texture: DeviceTexture;
  readonly region: TextureRegion;
  readonly pass: Resample;
}

/** One form of a texture on a device, with its mipmaps. */
class TextureCopy {
  readonly #gpu: Gpu;
  readonly #mips: MipChain;
  readonly #notice = new DownscaleNotice();
  #texture!: DeviceTexture;
  #version = NO_VERSION;
  /** Why that version couldn't be uploaded. */
  #fault: KeptFault | undefined;
  /** The size of image that the tiles take, or 0 if there are none. */
  #width = 0;
  #height = 0;
  #tiles: Tile[] = [];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#mips = new MipChain(gpu);
  }

  refresh(texture: Texture, form: TextureForm): DeviceTexture {
    if (texture[VERSION] !== this.#version) this.#catchUp(texture, form);
    if (this.#fault) throw this.#fault(texture);
    this.#notice.check(this.#gpu, texture, this.#texture);
    return this.#texture;
  }

  release(): void {
    this.#releasePasses();
    this.#gpu.release(this.#texture?.handle);
  }

  /** Its closure would make `refresh` allocate in every frame. */
  #catchUp(texture: Texture, form: TextureForm): void {
    this.#fault = keepFault(texture, () => this.#uploadEdits(texture, form) || this.#upload(texture, form));
    this.#version = texture[VERSION];
  }

  /** False if that is not enough to bring the copy up to date. */
  #uploadEdits(texture: Texture, form: TextureForm): boolean {
    const gpu = this.#gpu;
    const edits = this.#fault ? undefined : partsEditedSince<TexelBox>(texture, this.#version);
    const factor = downscaleFactor(gpu, texture);
    const pixels = texture[CONTENT].pixels!;
    // Where the factor doesn't divide the sides, the copy's texels don't start at whole texels of the image.
    if (!edits || pixels.width % factor || pixels.height % factor) return false;
    const areas = mergeBoxes(edits.map((box) => shrinkBox(box, factor)));
    const { maxTextureSize } = gpu.limits;
    if (areas.some(({ width, height }) => factor * Math.max(width, height) > maxTextureSize)) return false;

    for (const area of areas) {
      const size = { width: factor * area.width, height: factor * area.height };
      const box = { ...area, ...size, x: factor * area.x, y: factor * area.y };
      const patch = { ...size, data: readBox(pixels.data, pixels, box) };
      if (factor === 1 && form !== 'premultiplied') gpu.writeTexture(this.#texture, patch, area);
      else this.#resample(texture, patch, area, form);
    }
    this.#mips.queue(this.#texture, encloseBoxes(areas));
    return true;
  }

  #resample(texture: Texture, patch: Pixels, area: TexelBox, form: TextureForm): void {
    const gpu = this.#gpu;
    const { label, format } = this.#texture;
    const { width, height } = patch;
    const tile = gpu.createTexture({ label, format, width, height }, texture);
    const pass = new Resample(gpu, tile, 0, area, form === 'premultiplied');
    gpu.writeTexture(tile, patch, { width, height });
    pass.queue(this.#texture);
    pass.release();
    gpu.release(tile.handle);
  }

  #upload(texture: Texture, form: TextureForm): void {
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
      this.#fill(texture, pixels ?? image ?? transcoded!.levels[0]);
      // Most images never change, and one that has changed once is likely to again.
      if (this.#version === NO_VERSION) this.#releasePasses();
    }
  }

  #create(texture: Texture, format: 'rgba8unorm' | 'rgba8unorm-srgb', form: TextureForm): void {
    this.release();
    const gpu = this.#gpu;
    const label = `${texture}`;
    const limit = gpu.limits.maxTextureSize;
    this.#width = texture.width;
    this.#height = texture.height;
    const factor = downscaleFactor(gpu, texture);
    const shrink = (length: number): number => Math.ceil(length / factor);
    const width = shrink(texture.width);
    const height = shrink(texture.height);
    const mips = texture.mipmaps ? mipCount(width, height) : 1;
    this.#texture = gpu.createTexture({ label, format, width, height, mips, drawable: true }, texture);
    if (factor === 1 && form !== 'premultiplied') return;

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
        const tile = gpu.createTexture({ label, format, ...size, drawable: true }, texture);
        const pass = new Resample(gpu, tile, 0, area, form === 'premultiplied');
        this.#tiles.push({ texture: tile, region: { ...size, sourceX, sourceY }, pass });
      }
    }
  }

  #fill(subject: Texture, source: Pixels | ImageSource): void {
    const texture = this.#texture;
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
    this.#mips.queue(texture);
  }

  #fillCompressed(texture: Texture, format: CompressedFormat, levels: readonly Pixels[]): void {
    this.release();
    const { width, height } = texture;
    const mips = texture.mipmaps ? levels.length : 1;
    this.#texture = this.#gpu.createTexture({ label: `${texture}`, format, width, height, mips }, texture);
    for (let mip = 0; mip < mips; mip++) {
      this.#gpu.writeTexture(this.#texture, levels[mip], { width: levels[mip].width, height: levels[mip].height, mip });
    }
  }

  #releasePasses(): void {
    this.#mips.release();
    for (const { texture, pass } of this.#tiles.splice(0)) {
      pass.release();
      this.#gpu.release(texture.handle);
    }
    this.#width = 0;
  }
}

/** The texels that depend on a box, in a copy whose sides are divided by `factor`. */
function shrinkBox(box: TexelBox, factor: number): TexelBox {
  const x = Math.floor(box.x / factor);
  const y = Math.floor(box.y / factor);
  const width = Math.ceil((box.x + box.width) / factor) - x;
  return { ...box, x, y, width, height: Math.ceil((box.y + box.height) / factor) - y };
}
