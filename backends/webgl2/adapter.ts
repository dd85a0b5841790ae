/** Gets a context, learns what it offers, and gives it up. */
import type { BackendOptions, Canvas, Limits } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { createCanvas } from './canvas';
import { COMPRESSION } from './enums';

/** WebGL has no query for this. It is well inside the 31 bits that offsets have. */
const MAX_BUFFER_SIZE = 2 ** 30;

/** Takes the canvas's context, which may be one that an earlier backend left, and may be lost. */
export function takeContext({ canvas, alpha, keepCanvas }: BackendOptions): WebGL2RenderingContext {
  // A context keeps its first attributes, and a later backend on a kept canvas may want to be transparent.
  const gl = getContext(canvas, { alpha: alpha || keepCanvas, antialias: false, depth: false });
  // One that antialiases is someone else's, and GL refuses to copy a frame to it.
  if (gl && !gl.getContextAttributes()?.antialias) {
    // The listener stays after `dispose`, so that a loss between two backends isn't final either.
    if (keepCanvas) canvas.addEventListener('webglcontextlost', allowRestore);
    return gl;
  }
  // A refusal gives no reason, but a new canvas shows whether this one is to blame.
  const trial = getContext(createCanvas(canvas));
  if (!trial) throw new DiptychError('no-webgl2', 'This browser has no WebGL2, or has turned it off.');
  loseContext(trial);
  throw new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.');
}

/** Asking for an extension also turns it on. */
export function readLimits(gl: WebGL2RenderingContext): Limits {
  const sizes = [gl.MAX_TEXTURE_SIZE, gl.MAX_CUBE_MAP_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE];
  let floatSamples: Limits['floatSamples'] = 0;
  if (gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float')) {
    const counts = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES) as Int32Array | null;
    floatSamples = counts?.includes(4) ? 4 : 1;
  }
  return {
    maxTextureSize: Math.min(...sizes.map((name) => gl.getParameter(name) as number)),
    maxBufferSize: MAX_BUFFER_SIZE,
    floatSamples,
    compressedFormats: COMPRESSION.flatMap(([extension, ...formats]) => (gl.getExtension(extension) ? formats : [])),
  };
}

/** Browsers allow only a few contexts, and end the oldest when those that wait for the collector fill the quota. */
export function loseContext(gl: WebGL2RenderingContext): void {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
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
