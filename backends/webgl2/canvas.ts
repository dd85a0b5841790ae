import type { Canvas } from '../../src/backend';
import type { DriverTexture } from './textures';
import { bindFramebuffer } from './textures';

/** A canvas of the same kind as another, since a worker has only one kind and an older browser only the other. */
export function createCanvas(like: Canvas, width = 1, height = 1): Canvas {
  if (!('style' in like)) return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** Shows a texture, with the one flip that the coordinate policy in `pipelines.ts` calls for. */
export function present(gl: WebGL2RenderingContext, texture: DriverTexture, forceOpaque: boolean): void {
  const { canvas } = gl;
  const { width, height } = texture.descriptor;
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  bindFramebuffer(gl, gl.READ_FRAMEBUFFER, texture.whole);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
  // The browser may give a very large canvas a smaller drawing buffer.
  const { drawingBufferWidth: right, drawingBufferHeight: top } = gl;
  gl.blitFramebuffer(0, 0, width, height, 0, top, right, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  if (forceOpaque) {
    gl.colorMask(false, false, false, true);
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.colorMask(true, true, true, true);
  }
}
