import type { BackendOptions, Canvas } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import type { DriverTexture } from './textures';
import { bindFramebuffer } from './textures';

/** Takes the canvas's context, which may be one that an earlier backend left, and may be lost. */
export function takeContext({ canvas, alpha, keepCanvas }: BackendOptions): WebGL2RenderingContext {
  // A context keeps its first attributes, and a later backend on a kept canvas may want to be transparent.
  const gl = getContext(canvas, { alpha: alpha || keepCanvas, antialias: false, depth: false });
  if (gl) {
    // The listener stays after `dispose`, so that a loss between two backends isn't final either.
    if (keepCanvas) canvas.addEventListener('webglcontextlost', allowRestore);
    return gl;
  }
  // A refusal gives no reason, but a new canvas shows whether this one is to blame.
  const trial = getContext('style' in canvas ? document.createElement('canvas') : new OffscreenCanvas(1, 1));
  if (!trial) throw new DiptychError('no-webgl2', 'This browser has no WebGL2, or has turned it off.');
  loseContext(trial);
  throw new DiptychError('canvas-in-use', 'The canvas already has another kind of context. Use a new canvas.');
}

/** Browsers allow only a few contexts, and end the oldest when those that wait for the collector fill the quota. */
export function loseContext(gl: WebGL2RenderingContext): void {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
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

function getContext(canvas: Canvas, attributes?: WebGLContextAttributes): WebGL2RenderingContext | null {
  try {
    return canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
  } catch {
    // A canvas that was handed to a worker throws.
    return null;
  }
}

function allowRestore(event: Event): void {
  event.preventDefault();
}
