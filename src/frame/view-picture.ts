import type { FrameTexture } from './passes/frame-texture';

/** What a view's own passes leave. There is a tone mask if its target says so. */
export interface ViewPicture {
  readonly light: FrameTexture;
  readonly toneMask: FrameTexture;
  /** What its effects had it make beside those, such as its depth. */
  readonly extras: ReadonlyMap<string | number, FrameTexture>;
}
