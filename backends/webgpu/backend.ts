import type { Backend, BackendOptions, Pass } from '../../src/backend';
import { Binder } from './bindings';
import type { DriverBuffer } from './buffers';
import { createBuffer } from './buffers';
import type { DriverSurface } from './canvas';
import { createSurface, releaseSurface } from './canvas';
import { destroyDevice } from './destroyer';
import { COMPRESSION } from './enums';
import { ErrorLog } from './errors';
import { PassEncoder } from './passes';
import { createPipeline } from './pipelines';
import type { DriverTexture } from './textures';
import { createTexture } from './textures';
import { readPixels, writeTexture } from './transfers';

export function createBackend(device: GPUDevice, gpuName: string, options: BackendOptions): Backend {
  const { queue, features, limits } = device;
  // A canvas that refuses the device fails the start-up, so that another backend is tried.
  createSurface(device, { canvas: options.canvas, alpha: true });
  let running = true;
  const binder = new Binder(device);
  const passEncoder = new PassEncoder(device);
  const errors = new ErrorLog(device, () => running, options);
  const commandBuffers: GPUCommandBuffer[] = [];
  const compiling = new Set<Promise<unknown>>();

  function submitRange(passes: readonly Pass[], start: number, end: number): void {
    const commands = device.createCommandEncoder();
    for (let i = start; i < end; i++) passEncoder.encode(commands, passes[i], !compiling.size);
    commandBuffers[0] = commands.finish();
    queue.submit(commandBuffers);
  }

  /** A pipeline or an allocation that turns out to have failed voids its command buffer, so each pass gets its own. */
  function submitGuarded(passes: readonly Pass[], count: number): void {
    errors.excuseFailedPipelines(() => {
      for (let i = 0; i < count; i++) submitRange(passes, i, i + 1);
    }, compiling);
  }

  return {
    shaderLanguage: 'wgsl',
    gpuName,
    limits: {
      maxTextureSize: limits.maxTextureDimension2D,
      maxTextureSize3d: limits.maxTextureDimension3D,
      // WebGPU has no query for this, and every API beneath it offers 16.
      maxAnisotropy: 16,
      maxBufferSize: limits.maxBufferSize,
      // Browsers from before compatibility mode have neither the feature nor the mode, and are told apart by a limit.
      floatSamples: features.has('core-features-and-limits') || !('maxStorageBuffersInVertexStage' in limits) ? 4 : 1,
      float32Drawable: true,
      floatDepthStencil: features.has('depth32float-stencil8'),
      zeroToOneDepth: true,
      compressedFormats: COMPRESSION.flatMap(([feature, ...formats]) => (features.has(feature) ? formats : [])),
    },
    copiesToSurfaces: false,
    lost: new Promise((resolve) => {
      void device.lost.then(({ message }) => {
        if (running) resolve(message || 'The WebGPU device was lost.');
        running = false;
      });
    }),

    createBuffer: (descriptor) => errors.watch(() => createBuffer(device, descriptor), descriptor.label),
    writeBuffer(buffer, byteOffset, data, start, length) {
      queue.writeBuffer((buffer as DriverBuffer).raw, byteOffset, data, start, length);
    },
    createTexture: (descriptor) => errors.watch(() => createTexture(device, descriptor), descriptor.label),
    writeTexture(texture, source, region) {
      if (running) writeTexture(device, texture as DriverTexture, source, region);
    },
    createPipeline(descriptor) {
      const pipeline = createPipeline(device, binder, descriptor);
      const { compiled } = pipeline;
      compiling.add(compiled);
      void compiled.then(() => compiling.delete(compiled));
      return pipeline;
    },
    createBindings: (descriptor) => binder.create(descriptor),
    createSurface: (descriptor) => (running ? createSurface(device, descriptor) : { kind: 'surface' }),
    release(resource) {
      if (resource.kind === 'surface' && running) releaseSurface(resource as DriverSurface);
      // Pipelines and bind groups have no `destroy`: the collector frees them.
      if (resource.kind === 'buffer' || resource.kind === 'texture') {
        (resource as DriverBuffer | DriverTexture).raw.destroy();
      }
    },

    submit(passes, count) {
      if (!running) return;
      if (compiling.size || errors.unchecked) submitGuarded(passes, count);
      else submitRange(passes, 0, count);
    },
    readPixels: (texture, region) => readPixels(device, texture as DriverTexture, region, () => running),
    finish: () => errors.take(),

    dispose() {
      running = false;
      destroyDevice(device);
    },
  };
}
