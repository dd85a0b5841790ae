import type { LightingContext } from '../frame/lighting/lighting-plugin';
import type { AimedLight } from '../scene/light';
import { ADD_TO_VIEW } from '../scene/seams';
import { ShadowSettings } from '../scene/shadow-settings';
import { ShadowMaps } from './shadow-maps';

/** Makes a light cast shadows: `new DirectionalLight({ shadow: new Shadow() })`. Any number of lights may share one. */
export class Shadow extends ShadowSettings {
  /** @internal */
  [ADD_TO_VIEW](lighting: LightingContext, light: AimedLight, record: number | undefined): void {
    lighting.use(ShadowMaps).add(lighting, light, record);
  }
}
