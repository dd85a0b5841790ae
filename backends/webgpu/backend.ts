import type { Backend, BackendOptions, Pass } from '../../src/backend';
import { Binder } from './bindings';
import type { DriverBuffer } from './buffers';
import { createBuffer } from './buffers';
import { claimCanvas } from './canvas';
import { COMPRESSION } from './enums';
import { PassEncoder } from './passes';
import { createPipeline } from './pipelines';
import type { DriverTexture } from './textures';
import { createTexture } from './textures';
import { readPixels, writeTexture } from './transfers';

/** A fault that repeats every frame must not fill memory in an app that never calls `finish`. */
const MAX_ERRORS = 32;

export function createBackend(device: GPUDevice, options: BackendOptions): Backend {
  const { queue, features, limits } = device;
  const present = claimCanvas(device, options);
  const binder = new Binder(device);
  const passEncoder = new PassEncoder(device);
  const commandBuffers: GPUCommandBuffer[] = [];
  const compiling = new Set<Promise<unknown>>();
  const errors: string[] = [];
  /** Settles once the errors of every guarded submit so far are reported or excused. */
  let guarded: Promise<unknown> | undefined;
  let running = true;

  function report(error: GPUError): void {
    if (errors.length < MAX_ERRORS) errors.push(error.message);
  }
  device.addEventListener('uncapturederror', (event) => report(event.error));

  function submitRange(passes: readonly Pass[], start: number, end: number): void {
    const commands = device.createCommandEncoder();
    for (let i = start; i < end; i++) passEncoder.encode(commands, passes[i], !compiling.size);
    commandBuffers[0] = commands.finish();
    queue.submit(commandBuffers);
  }

  /**
   * A pipeline that turns out to have failed voids the command buffer that used it. So each pass gets its own, and an
   * error is reported only if no pipeline's failure explains it.
   */
  function submitGuarded(passes: readonly Pass[], count: number): void {
    device.pushErrorScope('validation');
    for (let i = 0; i < count; i++) submitRange(passes, i, i + 1);
    guarded = Promise.all([device.popErrorScope(), Promise.all(compiling), guarded]).then(
      ([error, failures]) => error && !failures.some(Boolean) && report(error),
      () => undefined,
    );
  }

  return {
    shaderLanguage: 'wgsl',
    limits: {
      maxTextureSize: limits.maxTextureDimension2D,
      maxBufferSize: limits.maxBufferSize,
      // Browsers from before compatibility mode have neither the feature nor the mode, and are told apart by a limit.
      floatSamples: features.has('core-features-and-limits') || !('maxStorageBuffersInVertexStage' in limits) ? 4 : 1,
      compressedFormats: COMPRESSION.flatMap(([feature, ...formats]) => (features.has(feature) ? formats : [])),
    },
    lost: new Promise((resolve) => {
      void device.lost.then(({ message }) => {
        if (running) resolve(message || 'The WebGPU device was lost.');
        running = false;
      });
    }),

    createBuffer: (descriptor) => createBuffer(device, descriptor),
    writeBuffer(buffer, byteOffset, data, start, length) {
      queue.writeBuffer((buffer as DriverBuffer).raw, byteOffset, data, start, length);
    },
    createTexture: (descriptor) => createTexture(device, descriptor),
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
    release(resource) {
      // Pipelines and bind groups have no `destroy`: the collector frees them.
      if (resource.kind === 'buffer' || resource.kind === 'texture') {
        (resource as DriverBuffer | DriverTexture).raw.destroy();
      }
    },

    submit(passes, count) {
      if (!running) return;
      if (compiling.size) submitGuarded(passes, count);
      else submitRange(passes, 0, count);
    },
    present(texture) {
      if (running) present(texture as DriverTexture);
    },
    readPixels: (texture) => readPixels(device, texture as DriverTexture),
    async finish() {
      await Promise.allSettled([queue.onSubmittedWorkDone(), guarded]);
      return errors.splice(0);
    },

    dispose() {
      running = false;
      device.destroy();
    },
  };
}
