import { glEnumToString } from 'twgl.js';
import type { Backend, BackendOptions, Resource } from '../../src/backend';
import { loseContext, readLimits } from './adapter';
import { Binder } from './bindings';
import type { DriverBuffer } from './buffers';
import { createBuffer, deleteBuffer } from './buffers';
import { present } from './canvas';
import { PassEncoder } from './passes';
import type { DriverPipeline } from './pipelines';
import { Compiler } from './pipelines';
import type { DriverTexture } from './textures';
import { createTexture, deleteTexture } from './textures';
import { readPixels, workDone, writeTexture } from './transfers';

export function createBackend(gl: WebGL2RenderingContext, { canvas, alpha, keepCanvas }: BackendOptions): Backend {
  // A lost context may come back under a newer backend, so this one stays stopped.
  let stopped = false;
  const running = (): boolean => !stopped && !gl.isContextLost();
  const listening = new AbortController();

  const binder = new Binder(gl);
  const compiler = new Compiler(gl, running);
  const passEncoder = new PassEncoder(gl, binder);
  const live = new Set<Resource>();
  const forceOpaque = !alpha && !!gl.getContextAttributes()?.alpha;
  gl.disable(gl.DITHER);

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
      canvas.addEventListener('webglcontextlost', onLost, { signal: listening.signal });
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
      for (let code; running() && (code = gl.getError()) && code !== gl.CONTEXT_LOST_WEBGL;) {
        errors.push(`WebGL2 reported ${glEnumToString(gl, code)}.`);
      }
      return errors;
    },

    dispose() {
      listening.abort();
      live.forEach(release);
      if (running()) {
        binder.dispose();
        if (!keepCanvas) loseContext(gl);
      }
      stopped = true;
    },
  };
}
