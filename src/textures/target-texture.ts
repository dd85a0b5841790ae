import { evict } from '../assets/asset';
import type { Pixels } from '../backend/resources';
import { checkInteger, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { MAX_TEXTURE_SIDE, type TextureContent, type TextureImage } from './content';
import { CONTENT, CREATE_QUEUE, DEVICE_COPY, READ_PICTURE, SAVED_PICTURE } from './keys';
import { SAMPLING_OPTIONS } from './sampling';
import { Texture, type TextureSettings } from './texture';

export interface RenderTargetOptions<IsFloat extends boolean = boolean> extends Omit<TextureSettings, 'colorSpace'> {
  width: number;
  height: number;
  /** Whether it holds light above 1, in half floats. It then has no mipmaps. Default false. */
  float?: IsFloat;
}

/** The properties of a `RenderTarget`. */
export abstract class TargetTexture<IsFloat extends boolean = boolean> extends Texture {
  readonly #float: IsFloat;

  constructor(options: RenderTargetOptions<IsFloat>) {
    const kinds: OptionKinds<RenderTargetOptions> = {
      width: 'number',
      height: 'number',
      float: 'boolean',
      name: 'string',
      mipmaps: 'boolean',
      ...SAMPLING_OPTIONS,
    };
    checkOptions('RenderTarget', options, kinds);
    const { width, height, float = false, mipmaps = float ? false : undefined, ...settings } = options;
    super({ ...settings, mipmaps, colorSpace: float ? 'linear' : 'srgb', [CONTENT]: blank(width, height) });
    this.#float = float as IsFloat;
    if (float && mipmaps) throw invalid(this, 'mipmaps', mipmaps, 'false, since not every device can make float ones');
  }

  get float(): IsFloat {
    return this.#float;
  }

  /** The target is clear until a view next draws into it. */
  setSize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    this[CONTENT] = blank(width, height);
    this.update();
    evict(this);
  }

  /** A target takes no image: views draw its picture. */
  override update(image?: TextureImage): void {
    if (image !== undefined) throw invalid(this, 'the image', 'given', 'none, and draw into the target with render');
    super.update();
  }

  override updateRegion(): void {
    this.update({});
  }

  /** @internal Takes a `Gpu`, and gives its up-to-date `DeviceTexture`. */
  abstract [DEVICE_COPY](gpu: object): object;
  /** @internal Takes a `FrameRequest`, and gives a `TargetQueue` for it. */
  abstract [CREATE_QUEUE](request: object): object;
  /** @internal Resolves with a `Picture` or a `FloatPicture`. */
  abstract [READ_PICTURE](): Promise<object>;
  /** @internal The latest picture that the CPU has, premultiplied, or nothing until the first draw is read back. */
  abstract [SAVED_PICTURE](): Pixels | undefined;
}

function blank(width: number, height: number): TextureContent {
  return {
    width: checkInteger('RenderTarget', 'width', width, 1, MAX_TEXTURE_SIDE),
    height: checkInteger('RenderTarget', 'height', height, 1, MAX_TEXTURE_SIDE),
  };
}
