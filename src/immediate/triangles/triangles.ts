import { Stateful } from '../../base/stateful';
import type { DrawContext } from '../../frame/batching/draw-context';
import type { FrameRequest } from '../../frame/frame-request';
import type { ViewUniforms } from '../../frame/view-uniforms';
import { STATE } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { AFFINE_LENGTH } from '../../math/affine';
import type { Renderer } from '../../renderer/renderer';
import { requestOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { TriangleFrame, type TrianglesOptions } from './triangle-frame';
import { TriangleRenderer } from './triangle-renderer';

class TriangleOverlay extends DoubleBuffer<TriangleFrame> {
  constructor(request: FrameRequest) {
    super(request, TriangleFrame);
  }

  forEachState(visit: (state: MaterialState) => void): void {
    const { calls, count } = this.shown;
    for (let i = 0; i < count; i++) if (calls[i].material) visit(calls[i].material![STATE]);
  }

  forEachReceiver(visit: (matrices: Float64Array, at: number, extent: Float64Array) => void): void {
    const { calls, count, matrices } = this.shown;
    for (let i = 0; i < count; i++) {
      const { material, firstMatrix, matrixCount, extent } = calls[i];
      for (let k = 0; material && k < matrixCount; k++) visit(matrices, (firstMatrix + k) * AFFINE_LENGTH, extent);
    }
  }

  farthestDepth(view: ViewUniforms): number {
    return this.shown.farthestDepth(view);
  }

  addDraws(context: DrawContext): void {
    if (this.shown.count) context.cache.get(TriangleRenderer).add(context, this.shown);
  }

  addDrawsOnTop(context: DrawContext): void {
    if (this.shown.count) context.cache.get(TriangleRenderer).upload();
  }
}

/**
 * Geometry that is built anew for each frame, with no mesh to own. Calls copy their arguments, and are drawn by the
 * next `render` alone. One with NaN draws nothing.
 */
export class Triangles extends Stateful {
  readonly #overlay: TriangleOverlay;

  constructor(renderer: Renderer) {
    super();
    this.#overlay = requestOf('Triangles', renderer).overlay(TriangleOverlay);
  }

  /** One list of triangles, at one transform or many. */
  draw(options: TrianglesOptions): void {
    this.#overlay.next.add(options);
  }
}
