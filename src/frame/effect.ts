import type { TransientCache } from '../gpu/transient-cache';
import { ADD_TO_VIEW } from '../scene/seams';
import type { LightingContext } from './lighting/lighting-plugin';
import type { FrameTexture } from './passes/frame-texture';
import type { PassList } from './passes/pass-list';
import type { ViewPicture } from './view-picture';

export const ADD_PASSES = Symbol('addPasses');

/** What an effect knows of its view, beside the light. */
export interface EffectContext {
  /** What light is stored multiplied by, and what the display's white is stored as. */
  readonly lightScale: number;
  readonly displayScale: number;
  /** Device pixels to a CSS pixel. */
  readonly pixelRatio: number;
  /** The effect's place in the renderer's list. */
  readonly place: number;
  /** What effects have shared in `ADD_TO_VIEW`. */
  readonly extras: ViewPicture['extras'];
  /** Whether earlier views show through this one. */
  readonly isOverlay: boolean;
  /** The effect's input, with all of the light of its bright edges if it is the first. */
  readonly highlights: FrameTexture;
  /** The input's tone mask. An effect that moves or mixes pixels replaces it with its output's. */
  toneMask: FrameTexture;
}

/** Alters the light of each view on the screen, before tone mapping. */
export interface Effect {
  /** @internal Runs before the view's own passes are listed, to join its lighting or to ask for its parts. */
  [ADD_TO_VIEW]?(lighting: LightingContext, place: number): void;
  /**
   * @internal Lists passes that read `input`, and returns the texture of the same size that they write. Both hold
   * premultiplied linear light. `cache` belongs to this use of the effect in this view. It may throw a fault, and the
   * view is then shown without the effect.
   */
  [ADD_PASSES]?(passes: PassList, input: FrameTexture, cache: TransientCache, context: EffectContext): FrameTexture;
}

export function isEffect(effect: Effect | undefined): boolean {
  return !!(effect?.[ADD_PASSES] ?? effect?.[ADD_TO_VIEW]);
}

export function hasPasses(effect: Effect): boolean {
  return !!effect[ADD_PASSES];
}
