import { checkNotDisposed } from '../assets/asset';
import type { Pixels } from '../backend/resources';
import type { FrameRequest } from '../frame/frame-request';
import type { FloatPicture, Picture } from '../frame/picture';
import type { TargetQueue } from '../frame/target-queue';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { CREATE_QUEUE, DEVICE_COPY, READ_PICTURE, SAVED_PICTURE } from '../textures/keys';
import { TargetTexture } from '../textures/target-texture';
import { KeptPicture, PICTURE, targetLost } from './kept-picture';
import { TargetCopy } from './target-copy';
import { TargetDraws } from './target-draws';
import { toPicture } from './texels';

/**
 * A texture that views draw into: `renderer.render([{ scene, camera, target }])`. It holds their light, before tone
 * mapping and effects, and keeps that picture through a switch and a loss. Any renderer can show it.
 */
export class RenderTarget<IsFloat extends boolean = false> extends TargetTexture<IsFloat> {
  /** @internal */
  readonly [PICTURE] = new KeptPicture();

  override setSize(width: number, height: number): void {
    const isSame = width === this.width && height === this.height;
    super.setSize(width, height);
    if (!isSame) this[PICTURE].clear();
  }

  override dispose(): void {
    super.dispose();
    this[PICTURE].clear();
  }

  /** @internal */
  [DEVICE_COPY](gpu: Gpu): DeviceTexture {
    return gpu.copies.get(this, TargetCopy).refresh(this);
  }

  /** @internal */
  [CREATE_QUEUE](request: FrameRequest): TargetQueue {
    return new TargetDraws(request);
  }

  /** @internal */
  async [READ_PICTURE](): Promise<Picture | FloatPicture> {
    const picture = this[PICTURE];
    await picture.save();
    checkNotDisposed(this);
    if (picture.isLost) throw targetLost(this);
    const { width, height } = this;
    const Data = this.float ? Float32Array : Uint8Array;
    return toPicture(picture.saved ?? { width, height, data: new Data(4 * width * height) });
  }

  /** @internal */
  [SAVED_PICTURE](): Pixels | undefined {
    const picture = this[PICTURE];
    // A target that is drawn in every frame is saved only when asked. A failure leaves the older picture in use.
    picture.save().catch(() => {});
    return picture.saved ?? (picture.holder ? undefined : { width: 1, height: 1, data: new Uint8Array(4) });
  }
}
