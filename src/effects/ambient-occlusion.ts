import { Stateful } from '../base/stateful';
import type { Effect } from '../frame/effect';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { ADD_TO_VIEW } from '../scene/seams';
import { OcclusionPasses } from './occlusion-passes';

/** Each is also a property of the effect, and can be set later. */
export interface AmbientOcclusionOptions {
  /** How far away a surface can be and still shade another, in the world's units. Default 0.5. */
  radius?: number;
  /** From 0, no effect, to 1, all of the light that is blocked. Default 1. */
  strength?: number;
}

const OWNER = 'AmbientOcclusion';
const OCCLUSION_OPTIONS: OptionKinds<AmbientOcclusionOptions> = { radius: 'number', strength: 'number' };

/** Dims ambient and environment light in creases, and under things: `renderer.effects = [new AmbientOcclusion()]`. */
export class AmbientOcclusion extends Stateful implements Effect {
  #radius!: number;
  #strength!: number;

  constructor(options: AmbientOcclusionOptions = {}) {
    super();
    const { radius = 0.5, strength = 1 } = checkOptions(OWNER, options, OCCLUSION_OPTIONS);
    this.radius = radius;
    this.strength = strength;
  }

  get radius(): number {
    return this.#radius;
  }

  set radius(radius: number) {
    this.#radius = checkNumber(OWNER, 'radius', radius, 0);
  }

  get strength(): number {
    return this.#strength;
  }

  set strength(strength: number) {
    this.#strength = checkNumber(OWNER, 'strength', strength, 0, 1);
  }

  /** @internal */
  [ADD_TO_VIEW](lighting: LightingContext): void {
    if (!this.#radius) return;
    const passes = lighting.use(OcclusionPasses);
    passes.radius = this.#radius;
    passes.strength = this.#strength;
  }
}
