import type { Bindings } from '../gpu/bindings';
import type { Releasable } from '../gpu/gpu';
import type { Slot, Step } from '../shading/program';
import type { ViewLighting } from './view-lighting';

/**
 * One view's state for an optional part of lighting, such as fog. The object that an app imports joins a frame with
 * `ViewLighting.use`, so an app that lacks the object lacks the plug-in and its shaders too.
 */
export interface LightingPlugin extends Releasable {
  /** Tells its pipelines from others. A plug-in that leaves shaders alone has none. */
  readonly variant?: string;
  /** Added to group 0. */
  readonly slots?: readonly Slot[];
  /** Declares `lightVisibility`, the fraction of one light that reaches the surface. */
  readonly shadowing?: Step;
  /** Steps that add to `color` after the direct light. */
  readonly lighting?: readonly Step[];
  /** As in `PassSetup`. */
  readonly finishing?: readonly Step[];
  /** Called once all of the frame's lights are known. It fills its slots, which start at `first`. */
  finish(lighting: ViewLighting, bindings: Bindings, first: number): void;
}
