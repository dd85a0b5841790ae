import type { Backend, BackendOptions, Limits, Resource } from '../../src/backend';
import { Binder } from './bindings';
import type { DriverBuffer } from './buffers';
import { createBuffer, deleteBuffer } from './buffers';
import { loseContext, present } from './canvas';
import { COMPRESSION } from './enums';
import { PassEncoder } from './passes';
import type { DriverPipeline } from './pipelines';
import { Compiler } from './pipelines';
import type { DriverTexture } from './textures';
import { createTexture, deleteTexture } from './textures';
import { readPixels, workDone, writeTexture } from './transfers';

/** WebGL has no query for this. It is well inside the 31 bits that offsets have. */
const MAX_BUFFER_SIZE = 2 ** 30;

export function createBackend(gl: WebGL2RenderingContext, { canvas, alpha, keepCanvas }: BackendOptions): Backend {
  const binder = new Binder(gl);
  const compiler = new Compiler(gl);
  const passEncoder = new PassEncoder(gl, binder);
  const live = new Set<Resource>();
  const forceOpaque = !alpha && !!gl.getContextAttributes()?.alpha;
  gl.disable(gl.DITHER);

  // A lost context may come back under a newer backend, so this one stays stopped.
  const stop = new AbortController();
  let stopped = false;
  const running = (): boolean => !stopped && !gl.isContextLost();

  function track<T extends Resource>(resource: T): T {
    live.add(resource);
    return resource;
  }

  function release(resource: Resource): void {
    if (!live.delete(resource) || !running()) return;
    if (resource.kind === 'buffer') deleteBuffer(gl, resource as DriverBuffer);
    else if (resource.kind === 'texture') deleteTexture(gl, resource as DriverTexture);
    else compiler.release(resource as DriverPipeline);
  }

  return {
    shaderLanguage: 'glsl',
    limits: readLimits(gl),
    lost: new Promise((resolve) => {
      const onLost = (): void => {
        stopped = true;
        resolve('The WebGL2 context was lost.');
      };
      canvas.addEventListener('webglcontextlost', onLost, { signal: stop.signal });
    }),

    createBuffer: (descriptor) => (running() ? track(createBuffer(gl, descriptor)) : { kind: 'buffer' }),
    writeBuffer(buffer, byteOffset, data, start, length) {
      // To GL a length of 0 means all the rest.
      if (!length || !running()) return;
      // This target takes every kind of buffer, and no draw depends on it.
      gl.bindBuffer(gl.COPY_WRITE_BUFFER, (buffer as DriverBuffer).raw);
      gl.bufferSubData(gl.COPY_WRITE_BUFFER, byteOffset, data, start, length);
    },
    createTexture: (descriptor) => (running() ? track(createTexture(gl, descriptor)) : { kind: 'texture' }),
    writeTexture(texture, source, region) {
      if (running()) writeTexture(gl, texture as DriverTexture, source, region);
    },
    createPipeline: (descriptor) =>
      running() ? track(compiler.create(descriptor)) : { kind: 'pipeline', compiled: Promise.resolve(undefined) },
    createBindings: (descriptor) => (running() ? binder.create(descriptor) : { kind: 'bindings' }),
    release,

    submit(passes, count) {
      if (running()) passEncoder.submit(passes, count);
    },
    present(texture) {
      if (running()) present(gl, texture as DriverTexture, forceOpaque);
    },
    readPixels: (texture) => readPixels(gl, texture as DriverTexture, running),
    async finish() {
      if (running()) await workDone(gl, running);
      const errors = [];
      for (let code; running() && (code = gl.getError()) && code !== gl.CONTEXT_LOST_WEBGL; ) {
        errors.push(`WebGL error 0x${code.toString(16)}`);
      }
      return errors;
    },

    dispose() {
      stop.abort();
      live.forEach(release);
      if (running()) {
        binder.dispose();
        if (!keepCanvas) loseContext(gl);
      }
      stopped = true;
    },
  };
}

/** Asking for an extension also turns it on. */
function readLimits(gl: WebGL2RenderingContext): Limits {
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
