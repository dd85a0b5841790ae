import { Asset } from '../../assets/asset';
import { checkInteger, checkNumber, invalid } from '../../math/checks';
import type { Numbers } from '../../math/vectors';
import type { ViewLighting } from '../view-lighting';
import { EnvironmentLight } from './environment-light';
import { buildPanorama, type Panorama } from './panorama';

export const MAX_PANORAMA_WIDTH = 8192;
export const MAX_PANORAMA_HEIGHT = 4096;

/** Each is also a property of the environment, and can be set later at no cost. */
export interface EnvironmentSettings {
  name?: string;
  /** Multiplies its light. Default 1. */
  intensity?: number;
  /** About +Y, counter-clockwise, in radians. Default 0. */
  rotation?: number;
}

export interface EnvironmentOptions extends EnvironmentSettings {
  /** At most 8192. */
  width: number;
  /** At most 4096. */
  height: number;
  /**
   * An equirectangular image of linear light, as RGB or RGBA. The top row looks up, and the middle column along +X.
   * It is copied.
   */
  data: Numbers;
}

/** Light from all around, for `scene.environment` and `Skybox`. Each device prefilters it once, on first use. */
export class Environment extends Asset {
  /** @internal */
  readonly panorama: Panorama;
  #intensity!: number;
  #rotation!: number;

  constructor({ name, width, height, data, intensity = 1, rotation = 0 }: EnvironmentOptions) {
    super('Environment', name);
    this.intensity = intensity;
    this.rotation = rotation;
    checkInteger(this, 'width', width, 1, MAX_PANORAMA_WIDTH);
    checkInteger(this, 'height', height, 1, MAX_PANORAMA_HEIGHT);
    if (data?.length !== 3 * width * height && data?.length !== 4 * width * height) {
      throw invalid(this, 'the length of data', data?.length, `3 or 4 numbers for each of ${width}×${height} pixels`);
    }
    const floats = data instanceof Float32Array ? data : Float32Array.from(data);
    for (let i = 0; i < floats.length; i++) checkNumber(this, 'a value in data', floats[i], 0);
    this.panorama = buildPanorama({ width, height, data: floats });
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

  /** @internal */
  surround(lighting: ViewLighting): void {
    try {
      this.checkLive();
      lighting.use(EnvironmentLight).show(this, lighting.subject.tier);
    } catch (error) {
      lighting.subject.faults.report(error);
    }
  }
}
