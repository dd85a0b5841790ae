/** Start-up, with a distinct code for each way that it fails. */
import type { Backend, BackendFactory, BackendOptions } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { abortReason, throwIfAborted } from '../../src/backend/abort';
import { createBackend } from './backend';
import { COMPRESSION } from './enums';

/** The driver, on whichever adapter the function gives. */
export function factoryOn(requestAdapter: () => Promise<GPUAdapter>): BackendFactory {
  return {
    name: 'webgpu',
    create: (options) =>
      new Promise((resolve, reject) => {
        const { signal } = options;
        // A request may never settle, so an abort can't wait for it.
        const abort = (): void => reject(abortReason(signal));
        signal.addEventListener('abort', abort);
        start(requestAdapter, options)
          .then((backend) => (signal.aborted ? backend.dispose() : resolve(backend)), reject)
          .finally(() => signal.removeEventListener('abort', abort));
      }),
  };
}

async function start(requestAdapter: () => Promise<GPUAdapter>, options: BackendOptions): Promise<Backend> {
  const { signal } = options;
  throwIfAborted(signal);
  const adapter = await requestAdapter();
  throwIfAborted(signal);
  const device = await requestDevice(adapter);
  try {
    throwIfAborted(signal);
    // A device may arrive lost. One round trip gives it time to say so.
    const loss = await Promise.race([device.lost, device.queue.onSubmittedWorkDone().catch(() => device.lost)]);
    if (loss) throw new DiptychError('device-lost', `The WebGPU device arrived lost (${loss.message}).`);
    throwIfAborted(signal);
    return createBackend(device, gpuName(adapter), options);
  } catch (cause) {
    device.destroy();
    if (signal.aborted || cause instanceof DiptychError) throw cause;
    throw new DiptychError('configure-failed', `WebGPU could not be set up for the canvas (${cause}).`, { cause });
  }
}

/** Browsers before Chrome 127 have no `info`, and the others leave out what they choose to. */
function gpuName({ info }: Partial<GPUAdapter>): string {
  return info?.description || [info?.vendor, info?.architecture].filter(Boolean).join(' ');
}

async function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  try {
    const { maxTextureDimension2D, maxBufferSize } = adapter.limits;
    const features: GPUFeatureName[] = [...COMPRESSION.map(([feature]) => feature), 'depth32float-stencil8'];
    return await adapter.requestDevice({
      requiredFeatures: features.filter((feature) => adapter.features.has(feature)),
      requiredLimits: { maxTextureDimension2D, maxBufferSize },
    });
  } catch (cause) {
    throw new DiptychError('no-device', `The WebGPU adapter gave no device (${cause}).`, { cause });
  }
}
