import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import { ADD_PASSES, type Effect, type EffectContext } from './effect';
import type { Faults } from './faults';
import { FrameTexture } from './passes/frame-texture';
import { FullscreenPass } from './passes/fullscreen-pass';
import { LIMIT_SHADER, type OutputField } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { ViewPicture } from './view-picture';
import type { ViewTarget } from './view-target';

/** Runs effects, one after another, on the picture of one view. */
export class EffectChain implements EffectContext, ViewPicture {
  /** All of these are set by `addPasses`. */
  light!: FrameTexture;
  toneMask!: FrameTexture;
  highlights!: FrameTexture;
  extras!: ViewPicture['extras'];
  place = 0;
  pixelRatio = 1;
  lightScale = 1;
  displayScale = 1;
  isOverlay = false;
  /** For each place in the list, a cache of its own, so that an effect can be listed twice. */
  readonly #caches: TransientCache;
  readonly #limit: FullscreenPass<OutputField>;
  readonly #limited: FrameTexture;

  constructor(gpu: Gpu) {
    this.#caches = new TransientCache(gpu);
    this.#limit = new FullscreenPass(gpu, 'effect', LIMIT_SHADER);
    this.#limited = new FrameTexture(gpu, 'Limited light');
  }

  /** Lists the passes, and gives the picture that they leave. Its edges are limited. */
  addPasses(
    passes: PassList,
    effects: readonly Effect[],
    { light, toneMask, extras }: ViewPicture,
    target: ViewTarget,
    faults: Faults,
  ): ViewPicture {
    this.light = this.highlights = light;
    this.toneMask = toneMask;
    this.extras = extras;
    this.pixelRatio = target.pixelRatio;
    this.lightScale = target.lightScale;
    this.displayScale = target.displayScale;
    this.isOverlay = target.isOverlay;
    if (target.samples > 1) this.#limitEdges(passes);

    this.#caches.sweep();
    for (let i = 0; i < effects.length; i++) {
      const cache = this.#caches.get(TransientCache, i);
      cache.sweep();
      this.place = i;
      try {
        const output = effects[i][ADD_PASSES]?.(passes, this.light, cache, this) ?? this.light;
        if (output !== this.light) this.light = this.highlights = output;
      } catch (error) {
        faults.report(error);
      }
    }
    return this;
  }

  release(): void {
    for (const part of [this.#caches, this.#limit, this.#limited]) part.release();
  }

  #limitEdges(passes: PassList): void {
    const { light } = this;
    this.light = this.#limited.describe(light.format, light.width, light.height);
    this.#limit.draw.settings.set('gain', 1 / this.displayScale);
    passes.add(this.#limit.read(0, light).read(1, this.toneMask).write(this.light));
  }
}
