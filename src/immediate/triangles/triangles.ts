import type { MeshPass } from '../../frame/mesh-pass';
import type { Stage } from '../../frame/stage';
import type { Renderer } from '../../renderer/renderer';
import { stageOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { TriangleFrame, type TrianglesOptions } from './triangle-frame';
import { TriangleRenderer } from './triangle-renderer';

class TriangleOverlay extends DoubleBuffer<TriangleFrame> {
  constructor(stage: Stage) {
    super(stage, TriangleFrame);
  }

  drawInView(pass: MeshPass): void {
    if (this.shown.count) pass.retainer.keep(TriangleRenderer, TriangleRenderer).drawIn(pass, this.shown);
  }

  drawOverView(pass: MeshPass): void {
    if (this.shown.count) pass.retainer.keep(TriangleRenderer, TriangleRenderer).upload();
  }
}

/**
 * Geometry that is built anew for each frame, with no mesh to own. Calls copy their arguments, and are drawn by the
 * next `render` alone. One with NaN draws nothing.
 */
export class Triangles {
  readonly #overlay: TriangleOverlay;

  constructor(renderer: Renderer) {
    this.#overlay = stageOf('Triangles', renderer).overlay(TriangleOverlay);
  }

  /** One list of triangles, at one transform or many. */
  draw(options: TrianglesOptions): void {
    this.#overlay.next.add(options);
  }
}
