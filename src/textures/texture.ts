import { Asset } from '../assets/asset';
import type { Sampler } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import { TextureCopy, type TextureForm } from '../gpu/texture-copy';
import type { Material } from '../materials/material';
import { Texturing } from '../materials/texturing';
import { checkChoice } from '../math/checks';
import { ownContent, type TextureContent, type TextureImage } from './content';
import { samplerFor, type Sampling } from './sampling';

export interface TextureSettings extends Sampling {
  name?: string;
  /** How bytes that are used as colour map to light. Default `'srgb'`. Maps of data, such as normals, ignore it. */
  colorSpace?: 'srgb' | 'linear';
  /** Default: true, unless `filter` is `'nearest'`. */
  mipmaps?: boolean;
}

export interface TextureOptions extends TextureImage, TextureSettings {
  /** @internal Content that is ready as it is, in place of an image. */
  content?: TextureContent;
}

/** An image for materials, sprites and UI. UV (0, 0) is its top left. */
export class Texture extends Asset {
  readonly colorSpace: 'srgb' | 'linear';
  readonly mipmaps: boolean;
  /** @internal */
  content: TextureContent;
  /** @internal */
  sampler!: Sampler;
  #sampling: Sampling = {};

  /** Copies its image. Only an image element is not copied, and is read whenever a device needs it. */
  constructor(options: TextureOptions) {
    super('Texture', options?.name);
    const { content, colorSpace = 'srgb', filter, minFilter, mipFilter, wrap, anisotropy, mipmaps } = options ?? {};
    this.colorSpace = checkChoice(this, 'colorSpace', colorSpace, ['srgb', 'linear']);
    this.mipmaps = mipmaps ?? filter !== 'nearest';
    this.setSampling({ filter, minFilter, mipFilter, wrap, anisotropy });
    this.content = content ?? ownContent(this, options ?? {});
  }

  get width(): number {
    return this.content.width;
  }

  get height(): number {
    return this.content.height;
  }

  /** Changes the settings given and keeps the rest. Nothing is uploaded. */
  setSampling(changes: Sampling): void {
    const sampling = { ...this.#sampling, ...changes };
    this.sampler = samplerFor(this, sampling);
    this.#sampling = sampling;
  }

  /** Replaces the image; `data` alone keeps the size. With no argument, reads a canvas or video source again. */
  update(image?: TextureImage): void {
    this.checkLive();
    const previous = this.content;
    if (image || previous.image) {
      const given = image ?? { source: previous.original ?? previous.image };
      this.content = ownContent(this, { width: this.width, height: this.height, ...given }, previous);
      closeClone(previous);
    }
    this.version++;
  }

  /** @internal The up-to-date copy on a device. As a method, its code goes only to apps that have textures. */
  copyOn(gpu: Gpu, form: TextureForm): TextureCopy {
    const copy = gpu.copies.get(this, TextureCopy, form);
    copy.refresh(this, form);
    return copy;
  }

  /** @internal For a material that has this texture, and perhaps others. */
  texturingOf(material: Material): Texturing {
    return new Texturing(material);
  }

  override dispose(): void {
    super.dispose();
    closeClone(this.content);
    this.content = { width: this.width, height: this.height };
  }
}

function closeClone({ image }: TextureContent): void {
  if (image && 'close' in image) image.close();
}
