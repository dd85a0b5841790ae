import { checkNotDisposed, markEdited } from '../../assets/asset';
import { markPartEdited } from '../../assets/edit-log';
import { DiptychError } from '../../backend/error';
import type { TextureDimension } from '../../backend/resources';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { checkChoice, checkInteger, invalid, MAX_FLOAT } from '../../math/checks';
import { checkOptions, type OptionKinds } from '../../math/options';
import type { TextureForm } from '../../shading/material-layout';
import { MAX_TEXTURE_SIDE, type TextureImage, type TextureSource } from '../../textures/content';
import { CONTENT, DIMENSION, OWN_COPY, SAMPLER } from '../../textures/keys';
import { checkRegion, countTexels, readBox, writeBox, type TexelRegion, type TexelSize } from '../../textures/region';
import type { Sampling } from '../../textures/sampling';
import { settingKinds, Texture, type TextureSettings } from '../../textures/texture';
import { EXACT_FORM } from '../exact-form';
import { copyData } from './data-copy';
import { ExactTexture } from './exact-texture';
import { channelsOf, DATA_FORMATS, type DataFormat } from './formats';

export interface DataTextureOptions extends TextureSettings {
  format: DataFormat;
  width: number;
  /** Default 1. */
  height?: number;
  /** Makes it a 3D texture with this many slices. */
  depth?: number;
  /** Makes it an array of this many 2D textures. */
  layers?: number;
  /** Row by row from the top, and then slice by slice. Default: zeros. */
  data?: ArrayLike<number>;
  /** Default `'linear'`. Only `'rgba8unorm'` can be `'srgb'`. */
  colorSpace?: 'srgb' | 'linear';
  /** Default false. A texture of 32-bit floats has none. */
  mipmaps?: boolean;
}

const MAX_LAYERS = 256;
/** No device has a longer side in a 3D texture, or gives one array more numbers. */
const MAX_DEPTH = 2048;
const MAX_NUMBERS = 2 ** 30;
const MAX_HALF = 65504;

/** Numbers for shaders to read: with one, two or four channels, as bytes or floats, and flat, layered or in 3D. */
export class DataTexture extends Texture {
  /** @internal */
  override readonly [DIMENSION]?: TextureDimension;
  /** @internal */
  readonly [EXACT_FORM]: ExactTexture | undefined;
  readonly #format: DataFormat;
  readonly #depth: number;
  #data: Uint8Array | Float32Array;

  /** Copies its data. */
  constructor(options: DataTextureOptions) {
    const kinds: OptionKinds<DataTextureOptions> = {
      format: 'string',
      width: 'number',
      height: 'number',
      depth: 'number',
      layers: 'number',
      data: 'object',
      ...settingKinds(),
    };
    const { format, width, height = 1, depth, layers, data, ...rest } = checkOptions('DataTexture', options, kinds);
    const { colorSpace = 'linear', mipmaps = false } = rest;
    super({ ...rest, colorSpace, mipmaps, [CONTENT]: { width, height } });
    this.#format = checkChoice(this, 'format', format, DATA_FORMATS);
    this.#depth = this.#checkSize(depth, layers);
    this[DIMENSION] = layers ? '2d-array' : depth ? '3d' : undefined;
    const isWide = format.endsWith('32float');
    if (colorSpace === 'srgb' && format !== 'rgba8unorm') {
      throw invalid(this, 'colorSpace', colorSpace, "linear, or the format 'rgba8unorm'");
    }
    if (mipmaps && isWide) throw invalid(this, 'mipmaps', mipmaps, 'false, or a format of 8 or 16 bits');

    this.#data = data ? this.#own(data, this) : this.#allocate(this);
    this[EXACT_FORM] = isWide ? new ExactTexture(this) : undefined;
    // Picking reads a cut-out's alpha from here.
    if (channelsOf(format) === 4) Object.assign(this[CONTENT], { pixels: { width, height, data: this.#data } });
  }

  get format(): DataFormat {
    return this.#format;
  }

  /** Its slices or its layers: 1 if it has neither. */
  get depth(): number {
    return this.#depth;
  }

  get dimension(): '2d' | '2d-array' | '3d' {
    return (this[DIMENSION] ?? '2d') as '2d';
  }

  /** The texture's own array: bytes, or 32-bit floats. After writing to it, call `update` or `updateRegion`. */
  get data(): Uint8Array | Float32Array {
    return this.#data;
  }

  /** One `wrap` for both u and v holds through the depth too. */
  override setSampling(changes: Sampling): void {
    super.setSampling(changes);
    const { wrapU, wrapV } = this[SAMPLER];
    this[SAMPLER] = { ...this[SAMPLER], wrapW: wrapU === wrapV ? wrapU : 'clamp' };
    this[EXACT_FORM]?.samplingChanged();
  }

  /** Replaces all the data, or with no argument takes in what was written to `data`. The size is fixed. */
  override update(image: Pick<TextureImage, 'data'> = {}): void {
    checkNotDisposed(this);
    const { data } = checkOptions(this, image, { data: 'object' });
    if (data) this.#data.set(this.#own(data, this));
    else this.#check(this.#data, this.#data);
    markEdited(this);
  }

  /** Replaces one box of texels, and uploads only that. With no `data`, it takes in what was written there in place. */
  override updateRegion(region: TexelRegion, data?: ArrayLike<number> | TextureSource): void {
    checkNotDisposed(this);
    const box = checkRegion(this, region, this);
    writeBox(this.#data, this, box, this.#own((data ?? readBox(this.#data, this, box)) as ArrayLike<number>, box));
    markPartEdited(this, box);
  }

  override dispose(): void {
    super.dispose();
    this.#data = this.#data.slice(0, 0);
  }

  /** @internal */
  [OWN_COPY](gpu: Gpu, form: TextureForm): DeviceTexture {
    return copyData(gpu, this, form);
  }

  /** Gives the depth. */
  #checkSize(depth: number | undefined, layers: number | undefined): number {
    const { width, height } = this;
    if (depth !== undefined && layers !== undefined) throw invalid(this, 'depth', depth, 'either depth or layers');
    const longest = depth === undefined ? MAX_TEXTURE_SIDE : MAX_DEPTH;
    checkInteger(this, 'width', width, 1, longest);
    checkInteger(this, 'height', height, 1, longest);
    const slices = checkInteger(this, 'depth', depth ?? 1, 1, MAX_DEPTH);
    const count = slices * checkInteger(this, 'layers', layers ?? 1, 1, MAX_LAYERS);
    checkInteger(this, 'the count of numbers', channelsOf(this.#format) * width * height * count, 1, MAX_NUMBERS);
    return count;
  }

  #allocate(size: TexelSize): Uint8Array | Float32Array {
    const length = channelsOf(this.#format) * countTexels(size);
    return this.#format.endsWith('unorm') ? new Uint8Array(length) : new Float32Array(length);
  }

  /** Checks the numbers for a box of this size, and gives a copy. */
  #own(data: ArrayLike<number>, size: TexelSize): Uint8Array | Float32Array {
    const copy = this.#allocate(size);
    if (data.length !== copy.length) {
      const texels = `${size.width}×${size.height}×${size.depth} texels of ${this.#format}`;
      throw this.#fault(`data has ${data.length ?? 'no'} numbers, but ${texels} take ${copy.length}`);
    }
    copy.set(data);
    this.#check(copy, data);
    return copy;
  }

  #check(stored: Uint8Array | Float32Array, given: ArrayLike<number>): void {
    const isBytes = stored instanceof Uint8Array;
    const largest = this.#format.endsWith('16float') ? MAX_HALF : MAX_FLOAT;
    for (let i = 0; i < stored.length; i++) {
      if (isBytes ? stored[i] === given[i] : Math.abs(stored[i]) <= largest) continue;
      const expected = isBytes ? 'whole numbers from 0 to 255' : `finite numbers within ±${largest.toPrecision(5)}`;
      throw this.#fault(`data[${i}] is ${given[i]}. Give ${expected}`);
    }
  }

  #fault(cause: string): DiptychError {
    return new DiptychError('invalid-texture', `${this}: ${cause}.`);
  }
}
