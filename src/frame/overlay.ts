import type { DeviceTexture, Gpu } from '../gpu/gpu';
import type { MeshPass } from './mesh-pass';

/**
 * Immediate calls of one kind, which a renderer draws with its next frame to the screen. What is in the world goes in
 * each view that shows the scene of the frame's first view. A draw method may throw a fault, and may run many times for
 * one frame, on any device: it is how the last frame is redrawn.
 */
export interface Overlay {
  /** The calls made so far become the frame, and the next frame starts with none. */
  latch(): void;
  /** After the opaque draws. It adds to `pass.list`, or to `pass.blended` to be sorted with all else transparent. */
  drawInView?(pass: MeshPass): void;
  /** After the transparent draws. */
  drawOverView?(pass: MeshPass): void;
  /** Last, on the frame's premultiplied sRGB. `pixelRatio` is its pixels for each CSS pixel. */
  drawOnScreen?(gpu: Gpu, screen: DeviceTexture, pixelRatio: number): void;
  dispose?(): void;
}
