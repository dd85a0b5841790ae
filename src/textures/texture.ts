import { Asset, checkNotDisposed, markEdited } from '../assets/asset';
import type { Sampler } from '../backend/resources';
import { checkChoice } from '../math/checks';
import { ownContent, type TextureContent, type TextureImage } from './content';
import { CONTENT, SAMPLER } from './keys';
import { samplerFor, type Sampling } from './sampling';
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

/** An image for materials, sprites and UI. UV (0, 0) is its top left. */
export class Texture extends Asset {
  readonly colorSpace: 'srgb' | 'linear';
  readonly mipmaps: boolean;
  /** @internal */
  [CONTENT]: TextureContent;
  /** @internal */
  [SAMPLER]!: Sampler;
  #sampling: Sampling = {};

  /** Copies its image. Only an image element is not copied, and is read whenever a device needs it. */
  constructor(options: TextureOptions) {
    super('Texture', options?.name);
    const { colorSpace = 'srgb', filter, minFilter, mipFilter, wrap, anisotropy, mipmaps } = options ?? {};
    this.colorSpace = checkChoice(this, 'colorSpace', colorSpace, ['srgb', 'linear']);
    this.mipmaps = mipmaps ?? filter !== 'nearest';
    this.setSampling({ filter, minFilter, mipFilter, wrap, anisotropy });
    this[CONTENT] = options?.[CONTENT] ?? ownContent(this, options ?? {});
  }

  get width(): number {
    return this[CONTENT].width;
  }

  get height(): number {
    return this[CONTENT].height;
  }

  /** Changes the settings given and keeps the rest. Nothing is uploaded. */
  setSampling(changes: Sampling): void {
    const sampling = { ...this.#sampling, ...changes };
    const before = this[SAMPLER];
    this[SAMPLER] = samplerFor(this, sampling);
    if (before && before.magFilter !== this[SAMPLER].magFilter) markFilterChanged();
    this.#sampling = sampling;
  }

  /** Replaces the image; `data` alone keeps the size. With no argument, reads a canvas or video source again. */
  update(image?: TextureImage): void {
    checkNotDisposed(this);
    const previous = this[CONTENT];
    if (image || previous.image) {
      const given = image ?? { source: previous.original ?? previous.image };
      this[CONTENT] = ownContent(this, { width: this.width, height: this.height, ...given }, previous);
      closeClone(previous);
    }
    markEdited(this);
  }

  override dispose(): void {
    super.dispose();
    closeClone(this[CONTENT]);
    this[CONTENT] = { width: this.width, height: this.height };
  }
}

function closeClone({ image }: TextureContent): void {
  if (image && 'close' in image) image.close();
}
