import type { DeviceTexture } from '../gpu/gpu';
import type { Retainer } from '../gpu/retainer';

/** Alters the light of each view on the screen, before tone mapping. */
export interface Effect {
  /**
   * @internal Queues passes that read `input`, and returns a texture of the same size with the result. Both hold
   * premultiplied linear light, times `lightScale`. `retainer` belongs to the view. It may throw a fault.
   */
  apply(input: DeviceTexture, retainer: Retainer, lightScale: number): DeviceTexture;
}
