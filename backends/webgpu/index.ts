/** The WebGPU driver: start-up, with a distinct code for each way that it fails. */
import type { Backend, BackendFactory, BackendOptions } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { createBackend } from './backend';
import { COMPRESSION } from './enums';

export interface WebgpuOptions {
  /** Asks only for compatibility mode, which is otherwise tried where there is no core adapter. */
  readonly compatibility?: boolean;
  /** Which GPU to prefer, on a machine that has two. */
  readonly powerPreference?: 'low-power' | 'high-performance';
}

/** Draws with WebGPU, in compatibility mode where the device offers nothing more. */
export const webgpu: BackendFactory = /* @__PURE__ */ webgpuWith({});

/** The WebGPU driver, with a say in which adapter it takes. */
export function webgpuWith(adapterOptions: WebgpuOptions): BackendFactory {
  return {
    name: 'webgpu',
    create: (options) =>
      new Promise((resolve, reject) => {
        const { signal } = options;
        // A request may never settle, so an abort can't wait for it.
        const abort = (): void => reject(signal.reason as Error);
        signal.addEventListener('abort', abort);
        start(adapterOptions, options)
          .then((backend) => (signal.aborted ? backend.dispose() : resolve(backend)), reject)
          .finally(() => signal.removeEventListener('abort', abort));
      }),
  };
}

async function start(adapterOptions: WebgpuOptions, options: BackendOptions): Promise<Backend> {
  const { signal } = options;
  signal.throwIfAborted();
  const adapter = await findAdapter(adapterOptions);
  signal.throwIfAborted();
  const device = await requestDevice(adapter);
  try {
    signal.throwIfAborted();
    // A device may arrive lost. One round trip gives it time to say so.
    const loss = await Promise.race([device.lost, device.queue.onSubmittedWorkDone().catch(() => device.lost)]);
    if (loss) throw failure('device-lost', 'The WebGPU device arrived lost', loss);
    signal.throwIfAborted();
    return createBackend(device, options);
  } catch (error) {
    device.destroy();
    if (signal.aborted || error instanceof DiptychError) throw error;
    throw failure('configure-failed', 'WebGPU could not be set up for the canvas', error);
  }
}

async function findAdapter({ compatibility, powerPreference }: WebgpuOptions): Promise<GPUAdapter> {
  if (globalThis.isSecureContext === false) {
    throw new DiptychError('insecure-context', 'WebGPU needs a secure context. Serve the page over HTTPS.');
  }
  const gpu = (globalThis.navigator as Navigator | undefined)?.gpu;
  if (!gpu) throw new DiptychError('no-webgpu', 'This browser has no WebGPU.');
  let adapter;
  try {
    if (!compatibility) adapter = await gpu.requestAdapter({ powerPreference });
    adapter ??= await gpu.requestAdapter({ powerPreference, featureLevel: 'compatibility' });
  } catch (error) {
    throw failure('adapter-error', 'Asking for a WebGPU adapter failed', error);
  }
  if (!adapter) throw new DiptychError('no-adapter', 'The browser has no WebGPU adapter for this device.');
  return adapter;
}

async function requestDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  try {
    const { maxTextureDimension2D, maxBufferSize } = adapter.limits;
    return await adapter.requestDevice({
      requiredFeatures: COMPRESSION.map(([feature]) => feature).filter((feature) => adapter.features.has(feature)),
      requiredLimits: { maxTextureDimension2D, maxBufferSize },
    });
  } catch (error) {
    throw failure('no-device', 'The WebGPU adapter gave no device', error);
  }
}

function failure(code: string, what: string, cause: unknown): DiptychError {
  return new DiptychError(code, `${what}: ${(cause as Error | undefined)?.message}`, { cause });
}
