import { Stateful } from '../base/stateful';
import { checkNumber } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { checkOptions, type OptionKinds } from '../math/options';
import { ADD_TO_VIEW } from './seams';

/** Each is also a property of the fog, and can be set later. Give `far`, `density` or both. */
export interface FogOptions {
  /** Default white. It usually matches the scene's background. */
  color?: Color;
  /** The distance from the camera at which fog starts. Default 0. */
  near?: number;
  /** The distance at which it hides everything, having thickened evenly from `near`. Default `Infinity`. */
  far?: number;
  /** Each unit of distance past `near` lets through e^−density of the light. Default 0, or 0.02 with no `far`. */
  density?: number;
}

const OWNER = 'Fog';
const FOG_OPTIONS: OptionKinds<FogOptions> = { color: 'any', near: 'number', far: 'number', density: 'number' };

/** The properties of a `Fog`. */
export abstract class FogSettings extends Stateful {
  #color!: Readonly<Rgba>;
  #near!: number;
  #far!: number;
  #density!: number;

  constructor(options: FogOptions = {}) {
    super();
    checkOptions(OWNER, options, FOG_OPTIONS);
    const { color = [1, 1, 1], near = 0, far = Infinity, density = far < Infinity ? 0 : 0.02 } = options;
    this.color = color;
    this.near = near;
    this.far = far;
    this.density = density;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = Object.freeze(parseColor(OWNER, 'color', color));
  }

  get near(): number {
    return this.#near;
  }

  set near(near: number) {
    this.#near = checkNumber(OWNER, 'near', near);
  }

  get far(): number {
    return this.#far;
  }

  set far(far: number) {
    this.#far = far === Infinity ? far : checkNumber(OWNER, 'far', far);
  }

  get density(): number {
    return this.#density;
  }

  set density(density: number) {
    this.#density = checkNumber(OWNER, 'density', density, 0);
  }

  /** @internal Takes the frame's `ViewLighting`. */
  abstract [ADD_TO_VIEW](lighting: object): void;
}
