import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import type { TransientCache } from '../gpu/transient-cache';
import type { MaterialState } from '../materials/material-state';
import type { DrawContext } from './batching/draw-context';
import type { Faults } from './faults';
import type { ViewUniforms } from './view-uniforms';

/** What draws in the UI pass work with. Its attachment is `rgba8unorm`, and holds premultiplied sRGB. */
export interface ScreenContext {
  readonly gpu: Gpu;
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly draws: DrawList;
  readonly cache: TransientCache;
  readonly faults: Faults;
}

/**
 * Immediate calls of one kind, which a renderer draws with its next frame to the screen. What is in the world goes in
 * each view that shows the scene of the frame's first view. A method that adds draws may throw a fault. It may run
 * many times for one frame and on any device, because that is how the last frame is redrawn.
 */
export interface Overlay {
  /** The calls made so far become the frame, and the next frame starts with none. */
  swap(): void;
  /** Forgets the calls made since the last frame. */
  dropWaiting?(): void;
  /** How far in front of the camera the farthest of its things lies. */
  farthestDepth?(view: ViewUniforms): number;
  /** Visits each of its things that can lie in a shadow, as a matrix and a box's centre and half size. */
  forEachReceiver?(visit: (matrices: Float64Array, at: number, extent: Float64Array) => void): void;
  /** Visits the state of each material that it draws with. */
  forEachState?(visit: (state: MaterialState) => void): void;
  /** After the scene's opaque draws. It adds to `context.draws`, or to `context.blended` to be sorted. */
  addDraws?(context: DrawContext): void;
  /** After the blended draws. */
  addDrawsOnTop?(context: DrawContext): void;
  /** Whether the frame needs a UI pass, in which `addScreenDraws` is called. */
  readonly drawsOnScreen?: boolean;
  addScreenDraws?(context: ScreenContext): void;
  dispose?(): void;
}
