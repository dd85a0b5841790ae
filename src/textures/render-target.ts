import { checkInteger } from '../math/checks';
import { MAX_TEXTURE_SIDE, type TextureContent } from './content';
import { CONTENT, IS_RENDER_TARGET } from './keys';
import { Texture, type TextureSettings } from './texture';

export interface RenderTargetOptions extends Omit<TextureSettings, 'colorSpace'> {
  width: number;
  height: number;
}

/**
 * A texture that views draw into: `renderer.render([{ scene, camera, target }])`. It holds light from 0 to 1,
 * before tone mapping and effects, and is drawn again by itself after a switch or a loss.
 */
export class RenderTarget extends Texture {
  /** @internal */
  readonly [IS_RENDER_TARGET] = true;

  constructor(options: RenderTargetOptions) {
    super({ ...options, colorSpace: 'srgb', [CONTENT]: blank(options.width, options.height) });
  }

  /** The target is clear until a view next draws into it. */
  setSize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    this[CONTENT] = blank(width, height);
    this.update();
  }
}

function blank(width: number, height: number): TextureContent {
  return {
    width: checkInteger('RenderTarget', 'width', width, 1, MAX_TEXTURE_SIDE),
    height: checkInteger('RenderTarget', 'height', height, 1, MAX_TEXTURE_SIDE),
  };
}
