import type { Canvas } from '../backend/resources';

/** A worker has no canvas elements, and an older browser has no `OffscreenCanvas`. */
export function createCanvasLike(like: Canvas, width: number, height: number): Canvas {
  if (!('style' in like)) return new OffscreenCanvas(width, height);
  return Object.assign(like.ownerDocument.createElement('canvas'), { width, height });
}

/** Setting a dimension clears a canvas, even to the value that it has. */
export function resizeCanvas(canvas: Canvas, { width, height }: { width: number; height: number }): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
