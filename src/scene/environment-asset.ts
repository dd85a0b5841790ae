import { Asset } from '../assets/asset';
import { checkNumber } from '../math/checks';
import type { OptionKinds } from '../math/options';
import { ADD_TO_VIEW } from './seams';

/** Each is also a property of the environment, and can be set later at no cost. */
export interface EnvironmentSettings {
  name?: string;
  /** Multiplies its light. Default 1. */
  intensity?: number;
  /** About +Y, counter-clockwise, in radians. Default 0. */
  rotation?: number;
}

/** @internal */
export const ENVIRONMENT_SETTINGS: OptionKinds<EnvironmentSettings> = {
  name: 'string',
  intensity: 'number',
  rotation: 'number',
};

/** The properties of an `Environment`. */
export abstract class EnvironmentAsset extends Asset {
  #intensity!: number;
  #rotation!: number;

  protected constructor({ name, intensity = 1, rotation = 0 }: EnvironmentSettings) {
    super('Environment', name);
    this.intensity = intensity;
    this.rotation = rotation;
  }

  get intensity(): number {
    return this.#intensity;
  }

  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }

  get rotation(): number {
    return this.#rotation;
  }

  set rotation(rotation: number) {
    this.#rotation = checkNumber(this, 'rotation', rotation);
  }

  /** @internal Takes the frame's `ViewLighting`. It may throw a fault. */
  abstract [ADD_TO_VIEW](lighting: object): void;
}
