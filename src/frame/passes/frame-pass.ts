import type { Rectangle, SurfaceHandle } from '../../backend/resources';
import type { DrawList } from '../../gpu/draw-list';
import type { DeviceTexture, PassFilter } from '../../gpu/gpu';
import type { FrameTexture } from './frame-texture';

/** In the order in which one view lists them. */
export type PassKind = 'shadow' | 'geometry' | 'opaque' | 'blended' | 'copy' | 'effect' | 'output' | 'ui';

export const TRANSPARENT: readonly number[] = [0, 0, 0, 0];

export interface CanvasTarget {
  readonly format: 'canvas';
  readonly handle: SurfaceHandle;
  width: number;
  height: number;
}

/** A canvas or a render target's texture outlasts the frame, so a pass that draws to one is never left out. */
export type ColorTarget = FrameTexture | DeviceTexture | CanvasTarget;

/** One step of a frame. Its owner keeps the object from frame to frame, and may change its fields between them. */
export interface FramePass {
  readonly kind: PassKind;
  readonly name: string;
  /** The frame's textures that its draws sample. */
  reads: readonly FrameTexture[];
  color?: ColorTarget;
  /** Of a texture in `color` that has mipmaps. */
  colorMip?: number;
  /** Fills `color` first. Left out, the pass draws over what an earlier one left. */
  clearColor?: ArrayLike<number>;
  /** Receives the average of the samples of a multisampled `color`. */
  resolve?: FrameTexture;
  /** A second attachment beside `color`, which is cleared and resolved whenever that is. */
  toneMask?: FrameTexture;
  clearToneMask?: ArrayLike<number>;
  resolveToneMask?: FrameTexture;
  depth?: FrameTexture;
  /** Of an array in `depth`. */
  depthLayer?: number;
  clearDepth?: number;
  /** Default: the whole attachment. */
  viewport?: Rectangle;
  /** May still leave it out, once it has been recorded. Such a pass must not join a neighbour. */
  filter?: PassFilter;
  /** Adds the draws. It is called only if the pass is needed, once its textures have memory. It may throw a fault. */
  record(draws: DrawList): void;
}
