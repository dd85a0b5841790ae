import type { MeshPass } from '../../frame/mesh-pass';
import type { Stage } from '../../frame/stage';
import type { Renderer } from '../../renderer/renderer';
import { stageOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { SpriteFrame, type SpriteOptions } from './sprite-frame';
import { SpriteRenderer } from './sprite-renderer';

/** @internal */
export class SpriteOverlay extends DoubleBuffer<SpriteFrame> {
  /** Adds the frame's labels for one view. `Labels` sets it, so that sprites alone bring in no text. */
  labels: { place(frame: SpriteFrame, pass: MeshPass): void } | undefined;

  constructor(stage: Stage) {
    super(stage, SpriteFrame);
  }

  drawInView(pass: MeshPass): void {
    const { shown: frame } = this;
    frame.rewind();
    try {
      this.labels?.place(frame, pass);
    } catch (error) {
      pass.subject.faults.report(error);
    }
    if (frame.quads.count) pass.retainer.keep(SpriteRenderer, SpriteRenderer).drawIn(pass, frame);
  }
}

/**
 * Images and rounded rectangles that stand in the world, unlit, and sort with transparent meshes. Calls copy their
 * arguments, and are drawn by the next `render` alone. One with NaN, or with no area, draws nothing.
 */
export class Sprites {
  readonly #overlay: SpriteOverlay;

  constructor(renderer: Renderer) {
    this.#overlay = stageOf('Sprites', renderer).overlay(SpriteOverlay);
  }

  /** One sprite. Those at one depth are drawn in the order of their calls. */
  draw(options: SpriteOptions): void {
    this.#overlay.next.add(options);
  }
}
