import { Stateful } from '../../base/stateful';
import type { DrawContext } from '../../frame/batching/draw-context';
import type { FrameRequest } from '../../frame/frame-request';
import type { ViewUniforms } from '../../frame/view-uniforms';
import type { Renderer } from '../../renderer/renderer';
import { requestOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { SpriteFrame, type SpriteOptions } from './sprite-frame';
import { SpriteRenderer } from './sprite-renderer';

export class SpriteOverlay extends DoubleBuffer<SpriteFrame> {
  /** Adds the frame's labels for one view. `Labels` sets it, so that sprites alone bring in no text. */
  labels: { place(frame: SpriteFrame, context: DrawContext): void } | undefined;

  constructor(request: FrameRequest) {
    super(request, SpriteFrame);
  }

  farthestDepth(view: ViewUniforms): number {
    return this.shown.quads.farthestDepth(view);
  }

  addDraws(context: DrawContext): void {
    const { shown: frame } = this;
    frame.rewind();
    try {
      this.labels?.place(frame, context);
    } catch (error) {
      context.content.faults.report(error);
    }
    if (frame.quads.count) context.cache.get(SpriteRenderer).add(context, frame);
  }
}

/**
 * Images and rounded rectangles that stand in the world, unlit, and sort with transparent meshes. Calls copy their
 * arguments, and are drawn by the next `render` alone. One with NaN, or with no area, draws nothing.
 */
export class Sprites extends Stateful {
  readonly #overlay: SpriteOverlay;

  constructor(renderer: Renderer) {
    super();
    this.#overlay = requestOf('Sprites', renderer).overlay(SpriteOverlay);
  }

  /** One sprite. Those at one depth are drawn in the order of their calls. */
  draw(options: SpriteOptions): void {
    this.#overlay.next.add(options);
  }
}
