import type { Pixels, TextureFormat } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { downscaleFactor, DownscaleNotice } from '../gpu/downscale';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { MipChain, mipCount } from '../gpu/mip-chain';
import { PICTURE, targetLost, type Holder, type KeptPicture, type Target } from './kept-picture';
import { fromFixedTier, toTexels } from './texels';

/** A read-back can fail this many milliseconds before the loss that caused it is announced. */
const LOSS_DELAY = 1000;

/** A render target on one device: what was drawn there, or the saved picture if that is newer. */
export class TargetCopy implements Holder {
  readonly gpu: Gpu;
  readonly #mips: MipChain;
  readonly #notice = new DownscaleNotice();
  #picture: KeptPicture | undefined;
  #texture: DeviceTexture | undefined;
  #version = NO_VERSION;
  /**
   * Where the device can't draw to floats, views go to this 8-bit texture on the fixed tier's scale. Any device can
   * sample floats, so the picture reaches `#texture` by way of the CPU, as it would from another device.
   */
  #fixedTier: DeviceTexture | undefined;
  #lastFetch = -1;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.#mips = new MipChain(gpu);
  }

  /** The texture to sample. If the picture is on its way from elsewhere, the frame is drawn again when it arrives. */
  refresh(target: Target): DeviceTexture {
    const { gpu } = this;
    const picture = target[PICTURE];
    const texture = this.#create(target);
    if (this.#version < picture.savedVersion) {
      this.#version = picture.savedVersion;
      if (picture.saved) this.#load(picture.saved, texture);
    }
    if (this.#version === picture.version || this.#lastFetch === gpu.frame) return texture;
    this.#lastFetch = gpu.frame;
    if (picture.holder) {
      gpu.client.drawAgainAfter({ frame: gpu.frame, isBad: (each) => each === texture.handle }, () => picture.save());
    } else if (!picture.canRedraw) {
      gpu.client.listener.failed?.(targetLost(target, 'It shows an earlier one. '), `${picture.version}`);
    }
    return texture;
  }

  /** The texture for views to draw into. Call `drawn` once their passes are queued. */
  destination(target: Target): DeviceTexture {
    const texture = this.#create(target);
    if (texture.drawable) return texture;
    const { label, width, height } = texture;
    const descriptor = { label, format: 'rgba8unorm-srgb', width, height, drawable: true } as const;
    return (this.#fixedTier ??= this.gpu.createTexture(descriptor, target));
  }

  drawn(target: Target): void {
    target[PICTURE].noteDraw(this);
    if (this.#fixedTier) return;
    this.#version = target[PICTURE].version;
    this.#mips.queue(this.#texture!);
  }

  async read(): Promise<Pixels | undefined> {
    const { backend } = this.gpu;
    try {
      if (this.#fixedTier) return fromFixedTier(await backend.readPixels(this.#fixedTier.handle));
      return await backend.readPixels(this.#texture!.handle);
    } catch {
      await Promise.race([backend.lost, new Promise((resolve) => setTimeout(resolve, LOSS_DELAY))]);
      return undefined;
    }
  }

  /** Frees what only drawing needs. */
  rest(): void {
    this.#mips.release();
  }

  release(): void {
    if (this.#picture?.holder === this) this.#picture.abandon();
    this.rest();
    this.gpu.release(this.#texture?.handle);
    this.gpu.release(this.#fixedTier?.handle);
  }

  /** A new size evicts the copy, so the texture is made once. */
  #create(target: Target): DeviceTexture {
    const { gpu } = this;
    if (!this.#texture) {
      const factor = downscaleFactor(gpu, target);
      const width = Math.ceil(target.width / factor);
      const height = Math.ceil(target.height / factor);
      const format: TextureFormat = target.float ? 'rgba16float' : 'rgba8unorm-srgb';
      const mips = target.mipmaps ? mipCount(width, height) : 1;
      const drawable = !target.float || gpu.limits.floatSamples > 0;
      this.#texture = gpu.createTexture({ label: `${target}`, format, width, height, mips, drawable }, target);
      this.#picture = target[PICTURE];
    }
    this.#notice.check(gpu, target, this.#texture);
    return this.#texture;
  }

  #load(saved: Pixels, texture: DeviceTexture): void {
    const { width, height } = texture;
    this.gpu.writeTexture(texture, toTexels(saved, width, height), { width, height });
    this.#mips.queue(texture);
    this.rest();
  }
}
