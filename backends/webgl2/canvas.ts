import type { Canvas, SurfaceDescriptor, SurfaceHandle } from '../../src/backend';
import { DiptychError } from '../../src/backend';

/**
 * A context draws only to its own canvas. Any other surface is drawn in the bottom left corner of that one, and then
 * copied by `drawImage`, which browsers do on the GPU.
 */
export interface DriverSurface extends SurfaceHandle, SurfaceDescriptor {
  /** The 2D context that receives the copy, unless the canvas is the context's own. */
  readonly copy: CanvasRenderingContext2D | undefined;
}

/** A canvas of the same kind as another, since a worker has only one kind and an older browser only the other. */
export function createCanvas(like: Canvas, width = 1, height = 1): Canvas {
  if (!('style' in like)) return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement('canvas'), { width, height });
}

export function createSurface(gl: WebGL2RenderingContext, { canvas, alpha }: SurfaceDescriptor): DriverSurface {
  return { kind: 'surface', canvas, alpha, copy: canvas === gl.canvas ? undefined : take2dContext(canvas) };
}

/** Makes the default framebuffer ready for a surface. It never shrinks, so surfaces of many sizes don't reallocate. */
export function bindSurface(gl: WebGL2RenderingContext, { canvas }: DriverSurface): void {
  if (gl.canvas.width < canvas.width) gl.canvas.width = canvas.width;
  if (gl.canvas.height < canvas.height) gl.canvas.height = canvas.height;
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
}

/** Shows what the default framebuffer holds for a surface. */
export function presentSurface(gl: WebGL2RenderingContext, { canvas: { width, height }, copy }: DriverSurface): void {
  if (!copy) return;
  // A resize resets this, so it is set each time.
  copy.globalCompositeOperation = 'copy';
  copy.drawImage(gl.canvas, 0, gl.canvas.height - height, width, height, 0, 0, width, height);
}

function take2dContext(canvas: Canvas): CanvasRenderingContext2D {
  let cause;
  try {
    // Left undefined, `willReadFrequently` lets Chromium move the canvas to the CPU once the app has read from it.
    const context = (canvas as HTMLCanvasElement).getContext('2d', { willReadFrequently: false });
    if (context) return context;
  } catch (error) {
    // A canvas that was handed to a worker throws.
    cause = error;
  }
  throw new DiptychError('canvas-in-use', 'The canvas already has another context. Pass a new canvas.', { cause });
}
