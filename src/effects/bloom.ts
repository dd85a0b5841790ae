import { Stateful } from '../base/stateful';
import { ADD_PASSES, type Effect, type EffectContext } from '../frame/effect';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { PassList } from '../frame/passes/pass-list';
import type { TransientCache } from '../gpu/transient-cache';
import { checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { BloomPasses } from './bloom-passes';

/** Each is also a property of the bloom, and can be set later. */
export interface BloomOptions {
  /** Only the light above this glows. It is measured before exposure. Default 1. */
  threshold?: number;
  /** The share of that light which is added as glow. Default 0.5. */
  strength?: number;
  /** From 0, a tight halo, to 1, a haze over the whole view. Default 0.6. */
  spread?: number;
}

const OWNER = 'Bloom';
const BLOOM_OPTIONS: OptionKinds<BloomOptions> = { threshold: 'number', strength: 'number', spread: 'number' };

/** Makes bright light glow: `renderer.effects = [new Bloom()]`. */
export class Bloom extends Stateful implements Effect {
  #threshold!: number;
  #strength!: number;
  #spread!: number;

  constructor(options: BloomOptions = {}) {
    super();
    const { threshold = 1, strength = 0.5, spread = 0.6 } = checkOptions(OWNER, options, BLOOM_OPTIONS);
    this.threshold = threshold;
    this.strength = strength;
    this.spread = spread;
  }

  get threshold(): number {
    return this.#threshold;
  }

  set threshold(threshold: number) {
    this.#threshold = checkNumber(OWNER, 'threshold', threshold, 0);
  }

  get strength(): number {
    return this.#strength;
  }

  set strength(strength: number) {
    this.#strength = checkNumber(OWNER, 'strength', strength, 0);
  }

  get spread(): number {
    return this.#spread;
  }

  set spread(spread: number) {
    this.#spread = checkNumber(OWNER, 'spread', spread, 0, 1);
  }

  /** @internal */
  [ADD_PASSES](passes: PassList, input: FrameTexture, cache: TransientCache, context: EffectContext): FrameTexture {
    return cache.get(BloomPasses).add(passes, input, this, context);
  }
}
