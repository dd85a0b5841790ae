import { VERSION } from '../../assets/asset';
import { partsEditedSince } from '../../assets/edit-log';
import { DiptychError } from '../../backend/error';
import type { NumberArray, PlainFormat } from '../../backend/resources';
import { NO_VERSION } from '../../base/version';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { mipCount } from '../../gpu/mip-chain';
import { linearToSrgb, srgbToLinear } from '../../math/color';
import { toHalf } from '../../math/half';
import type { TextureForm } from '../../shading/material-layout';
import { mergeBoxes, readBox, type TexelBox } from '../../textures/region';
import { channelsOf, type TexelData } from './formats';
import { MipLevels } from './mip-levels';

/**
 * The texture's copy on a device, brought up to date. Not every device filters 32-bit floats, so those keep their size
 * only in the form `'exact'`, which shaders filter for themselves.
 */
export function copyData(gpu: Gpu, texture: TexelData, form: TextureForm | 'exact'): DeviceTexture {
  if (form === 'premultiplied' && texture.dimension !== '2d') {
    const message = `${texture} is a ${texture.dimension} texture, which only a custom shader can read.`;
    throw new DiptychError('invalid-texture', message, { subject: texture });
  }
  const isSrgb = texture.colorSpace === 'srgb';
  const isPlain = form === 'premultiplied' ? channelsOf(texture.format) < 4 : form === 'data' && !isSrgb;
  const distinct = isPlain ? 'straight' : form;
  return gpu.copies.get(texture, DataCopy, distinct).refresh(texture, distinct);
}

/** One form of a `DataTexture` on a device. */
class DataCopy {
  readonly #gpu: Gpu;
  #texture: DeviceTexture | undefined;
  #mips: MipLevels | undefined;
  #version = NO_VERSION;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  refresh(texture: TexelData, form: TextureForm | 'exact'): DeviceTexture {
    const target = (this.#texture ??= this.#create(texture, form));
    if (texture[VERSION] === this.#version) return target;

    const { width, height, depth, data } = texture;
    const premultiplies = form === 'premultiplied';
    const edits = partsEditedSince<TexelBox>(texture, this.#version) ?? [{ x: 0, y: 0, z: 0, width, height, depth }];
    for (const box of mergeBoxes(edits)) {
      const given = readBox(data, texture, box);
      const read = linearReader(given, target.format, premultiplies);
      const texels = premultiplies ? new Float32Array(given.length).map((_, i) => read(i)) : given;
      this.#write(0, box, texels);
      const levels = this.#mips?.update(box, linearReader(data, target.format, premultiplies)) ?? [];
      levels.forEach(([part, values], above) => this.#write(above + 1, part, values));
    }
    this.#version = texture[VERSION];
    return target;
  }

  release(): void {
    this.#gpu.release(this.#texture?.handle);
  }

  #create(texture: TexelData, form: TextureForm | 'exact'): DeviceTexture {
    const { width, height, depth: layers, dimension } = texture;
    const { maxTextureSize, maxTextureSize3d } = this.#gpu.limits;
    const longest = Math.max(width, height, dimension === '3d' ? layers : 1);
    const limit = dimension === '3d' ? maxTextureSize3d : maxTextureSize;
    if (longest > limit) {
      const message = `${texture} has a side of ${longest}, over the device's ${limit}. Split it up.`;
      throw new DiptychError('too-large', message, { subject: texture });
    }
    const suffix = texture.colorSpace === 'srgb' && form !== 'data' ? '-srgb' : '';
    const format = (form === 'exact' ? texture.format : texture.format.replace('32', '16') + suffix) as PlainFormat;
    const mips = texture.mipmaps ? mipCount(longest, 1) : 1;
    const size = { width, height, depth: layers };
    if (mips > 1) this.#mips = new MipLevels(size, dimension === '3d', channelsOf(texture.format), mips);
    return this.#gpu.createTexture({ label: `${texture}`, format, width, height, dimension, layers, mips }, texture);
  }

  /** Bytes are written as they are, and floats are linear values. */
  #write(mip: number, { x, y, z, width, height, depth }: TexelBox, texels: Uint8Array | Float32Array): void {
    const texture = this.#texture!;
    const data = texels instanceof Uint8Array ? texels : encode(texels, texture.format);
    this.#gpu.writeTexture(texture, { width, height, data }, { x, y, layer: z, width, height, layers: depth, mip });
  }
}

/** Gives the function that reads a number of `data` as a shader would see it in `format`. */
function linearReader(data: Uint8Array | Float32Array, format: string, premultiplies: boolean): (at: number) => number {
  const scale = data instanceof Uint8Array ? 1 / 255 : 1;
  const decoded = format.endsWith('srgb') && new Float32Array(256).map((_, byte) => srgbToLinear(byte / 255));
  if (!decoded && !premultiplies) return (at) => data[at] * scale;
  return (at) => {
    if ((at & 3) === 3) return data[at] * scale;
    return (decoded ? decoded[data[at]] : data[at] * scale) * (premultiplies ? data[at | 3] * scale : 1);
  };
}

function encode(values: Float32Array, format: string): NumberArray {
  if (format.endsWith('32float')) return values;
  if (format.endsWith('16float')) return new Uint16Array(values.length).map((_, at) => toHalf(values[at]));
  const isSrgb = format.endsWith('srgb');
  const encoded = (at: number): number => (isSrgb && (at & 3) < 3 ? linearToSrgb(values[at]) : values[at]);
  return new Uint8Array(values.length).map((_, at) => Math.round(255 * encoded(at)));
}
