import type { Stage } from '../frame/stage';
import { TargetViews } from '../frame/target-views';
import type { View } from '../frame/view';
import type { Gpu } from '../gpu/gpu';
import type { TextureCopy, TextureForm } from '../gpu/texture-copy';
import { checkInteger } from '../math/checks';
import { MAX_TEXTURE_SIDE, type TextureContent } from './content';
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
  constructor(options: RenderTargetOptions) {
    super({ ...options, colorSpace: 'srgb', content: blank(options.width, options.height) });
  }

  /** The target is clear until a view next draws into it. */
  setSize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    this.content = blank(width, height);
    this.update();
  }

  /** @internal A target has one form, in which views leave their light premultiplied. */
  override copyOn(gpu: Gpu, _form: TextureForm): TextureCopy {
    return super.copyOn(gpu, 'straight');
  }

  /** @internal Has `stage` draw the view in its latest call. */
  take(stage: Stage, view: View): void {
    (stage.targets ??= new TargetViews()).add(view, stage.call);
  }
}

function blank(width: number, height: number): TextureContent {
  return {
    width: checkInteger('RenderTarget', 'width', width, 1, MAX_TEXTURE_SIDE),
    height: checkInteger('RenderTarget', 'height', height, 1, MAX_TEXTURE_SIDE),
  };
}
