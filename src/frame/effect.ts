import type { TransientCache } from '../gpu/transient-cache';
import type { FrameTexture } from './passes/frame-texture';
import type { PassList } from './passes/pass-list';

export const ADD_PASSES = Symbol('addPasses');

/** What an effect knows of its view, beside the light. */
export interface EffectContext {
  /** What light is stored multiplied by, and what the display's white is stored as. */
  readonly lightScale: number;
  readonly displayScale: number;
  /** Whether earlier views show through this one. */
  readonly isOverlay: boolean;
  /** The effect's input, with all of the light of its bright edges if it is the first. */
  readonly highlights: FrameTexture;
  /** The input's tone mask. An effect that moves or mixes pixels replaces it with its output's. */
  toneMask: FrameTexture;
}

/** Alters the light of each view on the screen, before tone mapping. */
export interface Effect {
  /**
   * @internal Lists passes that read `input`, and returns the texture of the same size that they write. Both hold
   * premultiplied linear light. `cache` belongs to this use of the effect in this view. It may throw a fault, and the
   * view is then shown without the effect.
   */
  [ADD_PASSES](passes: PassList, input: FrameTexture, cache: TransientCache, context: EffectContext): FrameTexture;
}
