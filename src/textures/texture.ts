import { Asset, checkNotDisposed, markEdited } from '../assets/asset';
import { markPartEdited } from '../assets/edit-log';
import type { Sampler, TextureDimension } from '../backend/resources';
import { cloneData } from '../base/clone';
import { isUrl } from '../base/kind';
import { checkChoice, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { closeContent, IMAGE_OPTIONS, ownContent, pixelsOf } from './content';
import type { TextureContent, TextureImage, TextureSource } from './content';
import { CONTENT, DIMENSION, SAMPLER } from './keys';
import { checkRegion, writeBox, type TexelRegion } from './region';
import { samplerFor, SAMPLING_OPTIONS, type Sampling } from './sampling';
import { markFilterChanged } from './sampling-version';

export interface TextureSettings extends Sampling {
  name?: string;
  /** How bytes that are used as colour map to light. Default `'srgb'`. Maps of data, such as normals, ignore it. */
  colorSpace?: 'srgb' | 'linear';
  /** Default: true, unless `filter` is `'nearest'`. */
  mipmaps?: boolean;
}

export interface TextureOptions extends TextureImage, TextureSettings {
  /** @internal Content that is ready as it is, in place of an image. */
  [CONTENT]?: TextureContent;
}

/** @internal A function, since a bundler keeps a constant that spreads another. */
export function settingKinds(): OptionKinds<TextureSettings> {
  return { name: 'string', colorSpace: 'string', mipmaps: 'boolean', ...SAMPLING_OPTIONS };
}

/** An image for materials, sprites and UI. UV (0, 0) is its top left. */
export class Texture extends Asset {
  /** @internal */
  [CONTENT]: TextureContent;
  /** @internal */
  [SAMPLER]!: Sampler;
  /** @internal Left out for a plain picture. */
  declare readonly [DIMENSION]?: TextureDimension;
  readonly #colorSpace: 'srgb' | 'linear';
  readonly #mipmaps: boolean;
  #sampling: Sampling = {};

  /** Copies its image. */
  constructor(options: TextureOptions) {
    super('Texture', options?.name);
    if (isUrl(options)) throw invalid(this, 'the argument', options, 'it to loadTexture, and await the texture');
    checkOptions(this, options, { ...IMAGE_OPTIONS, ...settingKinds() });
    const { colorSpace = 'srgb', filter, minFilter, mipFilter, wrap, anisotropy, mipmaps } = options;
    this.#colorSpace = checkChoice(this, 'colorSpace', colorSpace, ['srgb', 'linear']);
    this.#mipmaps = mipmaps ?? filter !== 'nearest';
    this.setSampling({ filter, minFilter, mipFilter, wrap, anisotropy });
    this[CONTENT] = options[CONTENT] ?? ownContent(this, options);
  }

  get colorSpace(): 'srgb' | 'linear' {
    return this.#colorSpace;
  }

  get mipmaps(): boolean {
    return this.#mipmaps;
  }

  get width(): number {
    return this[CONTENT].width;
  }

  get height(): number {
    return this[CONTENT].height;
  }

  /** Changes the settings given and keeps the rest. Nothing is uploaded. */
  setSampling(changes: Sampling): void {
    const sampling = { ...this.#sampling, ...checkOptions(this, changes, SAMPLING_OPTIONS) };
    const before = this[SAMPLER];
    this[SAMPLER] = samplerFor(this, sampling);
    this.#sampling = cloneData(sampling);
    if (before && before.magFilter !== this[SAMPLER].magFilter) markFilterChanged();
  }

  /** Replaces the image; `data` alone keeps the size. With no argument, reads an element or a canvas again. */
  update(image?: TextureImage): void {
    checkNotDisposed(this);
    const previous = this[CONTENT];
    const given = image === undefined ? previous.original && { source: previous.original } : image;
    if (given !== undefined) {
      this[CONTENT] = ownContent(this, checkOptions(this, given, IMAGE_OPTIONS), previous);
      closeContent(previous);
    }
    markEdited(this);
  }

  /** Replaces one rectangle with RGBA bytes, or with an image of its size, and uploads only that. */
  updateRegion(region: TexelRegion, data: ArrayLike<number> | TextureSource): void {
    checkNotDisposed(this);
    const previous = this[CONTENT];
    const box = checkRegion(this, region, previous);
    const given = (data && 'length' in Object(data) && !isUrl(data) ? { data } : { source: data }) as TextureImage;
    const patch = ownContent(this, { ...given, width: box.width, height: box.height });
    try {
      const bytes = pixelsOf(this, patch).data;
      const pixels = pixelsOf(this, previous);
      writeBox(pixels.data, pixels, box, bytes);
      this[CONTENT] = { width: pixels.width, height: pixels.height, pixels, original: previous.original };
    } finally {
      closeContent(patch);
    }
    closeContent(previous);
    // A device's copy of an encoded image may be compressed, and then has no place for plain texels.
    if (previous.encoded) markEdited(this);
    else markPartEdited(this, box);
  }

  override dispose(): void {
    super.dispose();
    closeContent(this[CONTENT]);
    this[CONTENT] = { width: this.width, height: this.height };
  }
}
