import { Stateful } from '../base/stateful';
import { checkInteger, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { SceneNode } from './scene-node';
import { ADD_TO_VIEW } from './seams';

/** Each is also a property of the shadow, and can be set later. */
export interface ShadowOptions {
  /** Texels along a map's side, from 64 to 4096. Left out, it is 2048 for a directional light and 1024 for others. */
  size?: number;
  /** How far from the camera a directional light's shadows reach. Left out, they fit whatever is in view. */
  distance?: number;
  /** How many maps a directional light spreads over that distance, from 1 to 4. Default 4. */
  cascades?: number;
  /** How much of the light a shadow blocks, from 0 to 1. Default 1. */
  strength?: number;
  /** How far a surface is lifted off its own shadow, in texels of the map. Default 1.5. */
  bias?: number;
}

const OWNER = 'Shadow';
const OPTIONS: OptionKinds<ShadowOptions> = {
  size: 'number',
  distance: 'number',
  cascades: 'number',
  strength: 'number',
  bias: 'number',
};

/** The properties of a `Shadow`. */
export abstract class ShadowSettings extends Stateful {
  #size: number | undefined;
  #distance: number | undefined;
  #cascades!: number;
  #strength!: number;
  #bias!: number;

  constructor(options: ShadowOptions = {}) {
    super();
    const { size, distance, cascades = 4, strength = 1, bias = 1.5 } = checkOptions(OWNER, options, OPTIONS);
    this.size = size;
    this.distance = distance;
    this.cascades = cascades;
    this.strength = strength;
    this.bias = bias;
  }

  get size(): number | undefined {
    return this.#size;
  }

  set size(size: number | undefined) {
    this.#size = size === undefined ? size : checkInteger(OWNER, 'size', size, 64, 4096);
  }

  get distance(): number | undefined {
    return this.#distance;
  }

  set distance(distance: number | undefined) {
    this.#distance = distance === undefined ? distance : checkNumber(OWNER, 'distance', distance, 1e-6);
  }

  get cascades(): number {
    return this.#cascades;
  }

  set cascades(cascades: number) {
    this.#cascades = checkInteger(OWNER, 'cascades', cascades, 1, 4);
  }

  get strength(): number {
    return this.#strength;
  }

  set strength(strength: number) {
    this.#strength = checkNumber(OWNER, 'strength', strength, 0, 1);
  }

  get bias(): number {
    return this.#bias;
  }

  set bias(bias: number) {
    this.#bias = checkNumber(OWNER, 'bias', bias, 0);
  }

  /** @internal Takes the frame's `ViewLighting`. `record` is the light's place there, if it reaches the view. */
  abstract [ADD_TO_VIEW](lighting: object, light: SceneNode, record: number | undefined): void;
}
