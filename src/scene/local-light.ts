import { checkNumber, invalid } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { AIMED_LIGHT_OPTIONS, AimedLight, type AimedLightOptions } from './light';

export interface LocalLightOptions extends AimedLightOptions {
  /** The distance at which the light has faded to nothing. Only pixels within it pay for it. Default `Infinity`. */
  range?: number;
}

const LOCAL_LIGHT_OPTIONS: OptionKinds<LocalLightOptions> = { ...AIMED_LIGHT_OPTIONS, range: 'number' };

/** Light from one place, which falls off with the square of distance. Its intensity is in candela. */
export abstract class LocalLight extends AimedLight {
  #range!: number;

  protected constructor(kind: string, options: LocalLightOptions, kinds: Record<string, string> = LOCAL_LIGHT_OPTIONS) {
    super(kind, options, kinds);
    this.range = options.range ?? Infinity;
  }

  /** In the world's units, whatever the light's scale. */
  get range(): number {
    return this.#range;
  }

  set range(range: number) {
    if (!(range > 0)) throw invalid(this, 'range', range, 'a number above 0, or Infinity');
    this.#range = range === Infinity ? range : checkNumber(this, 'range', range);
  }

  /** The angle from the light's direction, in radians, within which it is at full strength. */
  abstract get innerAngle(): number;

  /** The angle at which it has faded to nothing. */
  abstract get outerAngle(): number;
}

/** Shines equally in all directions, as a bare bulb does. */
export class PointLight extends LocalLight {
  constructor(options: LocalLightOptions = {}) {
    super('PointLight', options);
  }

  /** Always π. */
  get innerAngle(): number {
    return Math.PI;
  }

  /** Always π. */
  get outerAngle(): number {
    return Math.PI;
  }
}

export interface SpotLightOptions extends LocalLightOptions {
  /** From the cone's axis, in radians. Default 0. At `outerAngle` or more, the cone has a hard edge. */
  innerAngle?: number;
  /** From the cone's axis, in radians, up to π / 2. Default π / 4. */
  outerAngle?: number;
}

const SPOT_LIGHT_OPTIONS: OptionKinds<SpotLightOptions> = {
  ...LOCAL_LIGHT_OPTIONS,
  innerAngle: 'number',
  outerAngle: 'number',
};

/** Files round π / 2 up. */
const WIDEST_ANGLE = 1.571;

/** Shines a cone down its −Z. Narrowing the cone makes it no brighter. */
export class SpotLight extends LocalLight {
  #innerAngle!: number;
  #outerAngle!: number;

  constructor(options: SpotLightOptions = {}) {
    super('SpotLight', options, SPOT_LIGHT_OPTIONS);
    this.innerAngle = options.innerAngle ?? 0;
    this.outerAngle = options.outerAngle ?? Math.PI / 4;
  }

  get innerAngle(): number {
    return this.#innerAngle;
  }

  set innerAngle(angle: number) {
    this.#innerAngle = checkNumber(this, 'innerAngle, in radians,', angle, 0, WIDEST_ANGLE);
  }

  get outerAngle(): number {
    return this.#outerAngle;
  }

  set outerAngle(angle: number) {
    this.#outerAngle = checkNumber(this, 'outerAngle, in radians,', angle, 0, WIDEST_ANGLE);
  }
}
