import type { DepthFormat } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import type { Rgba } from '../math/color';
import { maskOf, TONE_MASK_FORMAT } from '../shading/tone-mask';
import type { FramePass } from './passes/frame-pass';
import { FrameTexture } from './passes/frame-texture';
import type { ViewTarget } from './view-target';

/** The textures that the passes of one view draw to, and what they are cleared to. */
export class ViewAttachments {
  /** These hold the view's premultiplied linear light, and its tone mask, once its passes have run. */
  readonly light: FrameTexture;
  readonly toneMask: FrameTexture;
  /** Its own, or an earlier view's. */
  depth: FrameTexture;
  /** The premultiplied colour of the latest frame's background. */
  readonly background = new Float32Array(3);
  readonly clearColor = new Float32Array(4);
  readonly clearToneMask = new Float32Array(4);
  readonly #target: ViewTarget;
  readonly #lightSamples: FrameTexture;
  readonly #maskSamples: FrameTexture;
  readonly #ownDepth: FrameTexture;

  constructor(gpu: Gpu, target: ViewTarget) {
    this.#target = target;
    this.light = new FrameTexture(gpu, 'Light');
    this.toneMask = new FrameTexture(gpu, 'Tone mask');
    this.#lightSamples = new FrameTexture(gpu, 'Light samples');
    this.#maskSamples = new FrameTexture(gpu, 'Tone mask samples');
    this.depth = this.#ownDepth = new FrameTexture(gpu, 'Depth');
  }

  describe(depthFormat: DepthFormat, earlier: ViewAttachments | undefined): void {
    const { format, samples, shown: { width, height } } = this.#target;
    this.light.describe(format, width, height);
    this.toneMask.describe(TONE_MASK_FORMAT, width, height);
    this.#lightSamples.describe(format, width, height, samples);
    this.#maskSamples.describe(TONE_MASK_FORMAT, width, height, samples);
    if (!this.#target.hasToneMask) {
      this.toneMask.release();
      this.#maskSamples.release();
    }
    this.depth = earlier?.depth ?? this.#ownDepth.describe(depthFormat, width, height, samples);
  }

  fillBackground(color: Readonly<Rgba> | undefined): void {
    const { background, clearColor } = this;
    const alpha = color?.[3] ?? 0;
    for (let i = 0; i < 3; i++) {
      background[i] = Math.max(color?.[i] ?? 0, 0) * alpha;
      clearColor[i] = background[i] * this.#target.displayScale;
    }
    clearColor[3] = this.#target.opaque ? 1 : alpha;
    maskOf(background, this.clearToneMask);
  }

  /** A pass that `resolves` leaves the picture so far in `light` and `toneMask`. */
  attach(pass: FramePass, resolves: boolean): FramePass {
    const { samples, hasToneMask } = this.#target;
    const mask = hasToneMask ? this.toneMask : undefined;
    pass.color = samples > 1 ? this.#lightSamples : this.light;
    pass.toneMask = mask && samples > 1 ? this.#maskSamples : mask;
    pass.depth = this.depth;
    pass.resolve = resolves && samples > 1 ? this.light : undefined;
    pass.resolveToneMask = pass.resolve && mask;
    return pass;
  }

  release(): void {
    const samples = [this.#lightSamples, this.#maskSamples];
    for (const part of [this.light, this.toneMask, ...samples, this.#ownDepth]) part.release();
  }
}
