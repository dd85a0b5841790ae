import type { TransientCache } from '../gpu/transient-cache';
import type { FrameTexture } from './passes/frame-texture';
import type { PassList } from './passes/pass-list';

export const ADD_PASSES = Symbol('addPasses');

/** Alters the light of each view on the screen, before tone mapping. */
export interface Effect {
  /**
   * @internal Lists passes that read `input`, and returns the texture of the same size that they write. Both hold
   * premultiplied linear light, times `lightScale`. `cache` belongs to this use of the effect in this view. It may
   * throw a fault, and the view is then shown without the effect.
   */
  [ADD_PASSES](passes: PassList, input: FrameTexture, cache: TransientCache, lightScale: number): FrameTexture;
}
