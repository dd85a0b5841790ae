import type { MeshPass } from '../frame/mesh-pass';
import type { Stage } from '../frame/stage';
import type { Renderer } from '../renderer/renderer';
import { stageOf } from './arguments';
import { Latch } from './latch';
import { TriangleFrame, type TrianglesOptions } from './triangle-frame';
import { TrianglePainter } from './triangle-painter';

class TriangleOverlay extends Latch<TriangleFrame> {
  constructor(stage: Stage) {
    super(stage, TriangleFrame);
  }

  drawInView(pass: MeshPass): void {
    if (this.shown.count) pass.retainer.keep(TrianglePainter, TrianglePainter).drawIn(pass, this.shown);
  }

  drawOverView(pass: MeshPass): void {
    if (this.shown.count) pass.retainer.keep(TrianglePainter, TrianglePainter).upload();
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
