import type { Canvas } from 'diptych/backend';
import { afterCall } from './api-spy';

/** The least that the WebGL 2.0 and OpenGL ES 3.0 specifications allow. */
const MINIMUM = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_3D_TEXTURE_SIZE: 256,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_SAMPLES: 4,
  MAX_DRAW_BUFFERS: 4,
  MAX_COLOR_ATTACHMENTS: 4,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  MAX_UNIFORM_BUFFER_BINDINGS: 24,
  MAX_VERTEX_UNIFORM_BLOCKS: 12,
  MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
  MAX_COMBINED_UNIFORM_BLOCKS: 24,
} as const;

type Limit = keyof typeof MINIMUM;

/** These change no picture. The first is the only way to free a context at once, and the second names the GPU. */
const KEPT_EXTENSIONS = ['WEBGL_lose_context', 'WEBGL_debug_renderer_info'];

/** Makes the canvas's WebGL2 context report the minimum limits, log any use past them, and offer no extension. */
export function holdToMinimumLimits(canvas: Canvas): void {
  afterCall(canvas, 'getContext', (_, gl) => {
    if (!(gl instanceof WebGL2RenderingContext) || Object.getOwnPropertyDescriptor(gl, 'getParameter')) return;
    reportMinimum(gl);
    enforceMinimum(gl);
  });
}

function reportMinimum(gl: WebGL2RenderingContext): void {
  const limits = new Map<number, number>(Object.entries(MINIMUM).map(([name, value]) => [gl[name as Limit], value]));
  const getParameter = gl.getParameter.bind(gl);
  const extensions = new Map(KEPT_EXTENSIONS.map((name) => [name, gl.getExtension(name)]));
  Object.assign(gl, {
    getParameter: (name: number) => limits.get(name) ?? getParameter(name),
    getExtension: (name: string) => extensions.get(name) ?? null,
    getSupportedExtensions: () => KEPT_EXTENSIONS.filter((name) => extensions.get(name)),
  });
}

function enforceMinimum(gl: WebGL2RenderingContext): void {
  const enforce = (method: string, limit: Limit, need: (...args: never[]) => number): void => {
    afterCall(gl, method, (_gl, _result, args) => {
      const needed = need(...(args as never[]));
      if (needed > MINIMUM[limit]) console.error(`${method} needs a ${limit} of ${needed}, over ${MINIMUM[limit]}.`);
    });
  };
  const side = (...args: number[]): number => Math.max(args[3], args[4]);
  enforce('texStorage2D', 'MAX_TEXTURE_SIZE', side);
  enforce('texStorage3D', 'MAX_TEXTURE_SIZE', side);
  enforce('texStorage3D', 'MAX_ARRAY_TEXTURE_LAYERS', (...args: number[]) => args[5]);
  enforce('renderbufferStorageMultisample', 'MAX_RENDERBUFFER_SIZE', side);
  enforce('activeTexture', 'MAX_COMBINED_TEXTURE_IMAGE_UNITS', (unit: number) => unit - gl.TEXTURE0 + 1);
  enforce('enableVertexAttribArray', 'MAX_VERTEX_ATTRIBS', (location: number) => location + 1);
  enforce('uniformBlockBinding', 'MAX_UNIFORM_BUFFER_BINDINGS', (...args: number[]) => args[2] + 1);
  enforce('uniformBlockBinding', 'MAX_UNIFORM_BLOCK_SIZE', (program: WebGLProgram, block: number) =>
    gl.getActiveUniformBlockParameter(program, block, gl.UNIFORM_BLOCK_DATA_SIZE),
  );
}
