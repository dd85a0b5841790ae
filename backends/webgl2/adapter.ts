/** Gets a context, learns what it offers, and gives it up. */
import type { BackendOptions, Canvas, Limits } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { createCanvas } from './canvas';
import { COMPRESSION } from './enums';

interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(convention: GLenum): void;
}

/** WebGL has no query for this. It is well inside the 31 bits that offsets have. */
const MAX_BUFFER_SIZE = 2 ** 30;

const NO_WEBGL2 = 'This browser has no WebGL2, or has turned it off.';
const NO_OFFSCREEN_WEBGL2 =
  'This browser has no WebGL2 on an OffscreenCanvas (Safari needs version 17), or has turned it off. ' +
  'Draw to a canvas element on the page.';

/** Takes the canvas's context, which may be one that an earlier backend left, and may be lost. */
export function takeContext({ canvas, keepCanvas }: BackendOptions): WebGL2RenderingContext {
  // A context keeps its first attributes, and any of its surfaces may want to be transparent.
  const gl = getContext(canvas, { alpha: true, antialias: false, depth: false });
  // One that antialiases is someone else's, and would soften the edges that a pass draws to it.
  if (gl && !gl.getContextAttributes()?.antialias) {
    // The listener stays after `dispose`, so that a loss between two backends isn't final either.
    if (keepCanvas) canvas.addEventListener('webglcontextlost', allowRestore);
    return gl;
  }
  // A refusal gives no reason, but a new canvas shows whether this one is to blame.
  const trial = getContext(createCanvas(canvas));
  if (!trial) throw new DiptychError('no-webgl2', 'style' in canvas ? NO_WEBGL2 : NO_OFFSCREEN_WEBGL2);
  loseContext(trial);
  throw new DiptychError('canvas-in-use', 'The canvas already has a context, such as 2D. Pass a new canvas.');
}

/** Asking for an extension also turns it on. */
export function readLimits(gl: WebGL2RenderingContext): Limits {
  const sizes = [gl.MAX_TEXTURE_SIZE, gl.MAX_CUBE_MAP_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE];
  const anisotropic = gl.getExtension('EXT_texture_filter_anisotropic');
  let floatSamples: Limits['floatSamples'] = 0;
  const float32Drawable = !!gl.getExtension('EXT_color_buffer_float');
  if (float32Drawable || gl.getExtension('EXT_color_buffer_half_float')) {
    const counts = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES) as Int32Array | null;
    floatSamples = counts?.includes(4) ? 4 : 1;
  }
  return {
    maxTextureSize: Math.min(...sizes.map((name) => gl.getParameter(name) as number)),
    maxTextureSize3d: gl.getParameter(gl.MAX_3D_TEXTURE_SIZE) as number,
    maxAnisotropy: anisotropic ? (gl.getParameter(anisotropic.MAX_TEXTURE_MAX_ANISOTROPY_EXT) as number) : 1,
    maxBufferSize: MAX_BUFFER_SIZE,
    floatSamples,
    float32Drawable,
    floatDepthStencil: true,
    zeroToOneDepth: !!gl.getExtension('EXT_clip_control'),
    compressedFormats: COMPRESSION.flatMap(([extension, ...formats]) => (gl.getExtension(extension) ? formats : [])),
  };
}

export function readGpuName(gl: WebGL2RenderingContext): string {
  const name = gl.getParameter(gl.RENDERER) as string;
  // Newer versions of Firefox answer here, and warn about the extension.
  const masked = name === 'WebKit WebGL' || name === 'Mozilla';
  if (!masked) return name;
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  return info ? (gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string) : '';
}

/** Sets the state that never changes. */
export function initializeState(gl: WebGL2RenderingContext): void {
  gl.disable(gl.DITHER);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  // GL takes flat varyings from a triangle's last vertex. Metal and Direct3D take the first, and emulating the last
  // costs them an index buffer or a geometry shader for every draw.
  const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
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
