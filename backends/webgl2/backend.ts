import type { Backend, BackendOptions, Resource } from '../../src/backend';
import { initializeState, loseContext, readGpuName, readLimits } from './adapter';
import { Binder } from './bindings';
import type { DriverBuffer } from './buffers';
import { createBuffer, deleteBuffer } from './buffers';
import { createSurface } from './canvas';
import { ErrorLog } from './errors';
import { Fences } from './fences';
import { PassEncoder } from './passes';
import type { DriverPipeline } from './pipelines';
import { Compiler } from './pipelines';
import type { DriverTexture } from './textures';
import { createTexture, deleteTexture } from './textures';
import { readPixels, writeTexture } from './transfers';

export function createBackend(gl: WebGL2RenderingContext, options: BackendOptions): Backend {
  const { canvas, keepCanvas } = options;
  // A lost context may come back under a newer backend, so this one stays stopped.
  let stopped = false;
  const running = (): boolean => !stopped && !gl.isContextLost();
  const listening = new AbortController();

  const binder = new Binder(gl);
  const compiler = new Compiler(gl, running);
  const passEncoder = new PassEncoder(gl, binder);
  const live = new Set<Resource>();
  const fences = new Fences(gl, running);
  const errors = new ErrorLog(gl, fences, running, options);
  initializeState(gl);

  function track<T extends Resource>(resource: T): T {
    live.add(resource);
    return resource;
  }

  function release(resource: Resource): void {
    if (!live.delete(resource) || !running()) return;
    errors.forget(resource);
    if (resource.kind === 'buffer') deleteBuffer(gl, resource as DriverBuffer);
    else if (resource.kind === 'texture') deleteTexture(gl, resource as DriverTexture);
    else compiler.release(resource as DriverPipeline);
  }

  return {
    shaderLanguage: 'glsl',
    gpuName: readGpuName(gl),
    limits: readLimits(gl),
    copiesToSurfaces: true,
    lost: new Promise((resolve) => {
      const onLost = (): void => {
        stopped = true;
        resolve('The WebGL2 context was lost.');
      };
      canvas.addEventListener('webglcontextlost', onLost, { signal: listening.signal });
    }),

    createBuffer: (descriptor) =>
      running() ? track(errors.watch(createBuffer(gl, descriptor), descriptor.label)) : { kind: 'buffer' },
    writeBuffer(buffer, byteOffset, data, start, length) {
      // To GL a length of 0 means all the rest.
      if (!length || !running()) return;
      // This target takes every kind of buffer, and no draw depends on it.
      gl.bindBuffer(gl.COPY_WRITE_BUFFER, (buffer as DriverBuffer).raw);
      gl.bufferSubData(gl.COPY_WRITE_BUFFER, byteOffset, data, start, length);
    },
    createTexture: (descriptor) =>
      running() ? track(errors.watch(createTexture(gl, descriptor), descriptor.label)) : { kind: 'texture' },
    writeTexture(texture, source, region) {
      if (running()) writeTexture(gl, texture as DriverTexture, source, region);
    },
    createPipeline: (descriptor) =>
      running() ? track(compiler.create(descriptor)) : { kind: 'pipeline', compiled: Promise.resolve(undefined) },
    createBindings: (descriptor) => (running() ? binder.create(descriptor) : { kind: 'bindings' }),
    createSurface: (descriptor) => (running() ? createSurface(gl, descriptor) : { kind: 'surface' }),
    release,

    submit(passes, count) {
      if (running()) passEncoder.submit(passes, count);
    },
    readPixels: (texture, region) => readPixels(gl, texture as DriverTexture, region, fences, running),
    finish: () => errors.take(),

    dispose() {
      listening.abort();
      live.forEach(release);
      if (running()) {
        binder.dispose();
        fences.dispose();
        if (!keepCanvas) loseContext(gl);
      }
      stopped = true;
    },
  };
}
