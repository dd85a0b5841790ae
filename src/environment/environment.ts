import type { LightingContext } from '../frame/lighting/lighting-plugin';
import { checkInteger, checkNumber, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';
import { ENVIRONMENT_SETTINGS, EnvironmentAsset, type EnvironmentSettings } from '../scene/environment-asset';
import { ADD_TO_VIEW } from '../scene/seams';
import { copyEnvironment, PANORAMA } from './environment-copy';
import { EnvironmentLight } from './environment-light';
import { buildPanorama, type Panorama } from './panorama';

export const MAX_PANORAMA_WIDTH = 8192;
export const MAX_PANORAMA_HEIGHT = 4096;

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

const ENVIRONMENT_OPTIONS: OptionKinds<EnvironmentOptions> = {
  ...ENVIRONMENT_SETTINGS,
  width: 'number',
  height: 'number',
  data: 'object',
};

/** Light from all around, for `scene.environment` and `Skybox`. Each device prefilters it once, on first use. */
export class Environment extends EnvironmentAsset {
  /** @internal */
  readonly [PANORAMA]: Panorama;

  constructor(options: EnvironmentOptions) {
    super(checkOptions('Environment', options, ENVIRONMENT_OPTIONS));
    const { width, height, data } = options;
    checkInteger(this, 'width', width, 1, MAX_PANORAMA_WIDTH);
    checkInteger(this, 'height', height, 1, MAX_PANORAMA_HEIGHT);
    if (data?.length !== 3 * width * height && data?.length !== 4 * width * height) {
      throw invalid(this, 'the length of data', data?.length, `3 or 4 numbers for each of ${width}×${height} pixels`);
    }
    const floats = data instanceof Float32Array ? data : Float32Array.from(data);
    for (let i = 0; i < floats.length; i++) checkNumber(this, 'a value in data', floats[i], 0);
    this[PANORAMA] = buildPanorama({ width, height, data: floats });
  }

  /** @internal */
  [ADD_TO_VIEW](lighting: LightingContext): void {
    // The copy comes first: if it can't be made, the plug-in must stay out of the frame.
    const copy = copyEnvironment(lighting.gpu, this, lighting.content.tier);
    lighting.use(EnvironmentLight).show(this, copy);
  }
}
