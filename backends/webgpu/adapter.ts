/** Stands apart from the rest of the driver, so that the core can ask before it downloads any more. */
import { DiptychError } from '../../src/backend';

/** A core adapter, or else one in compatibility mode. */
export async function requestAdapter(): Promise<GPUAdapter> {
  if (globalThis.isSecureContext === false) {
    throw new DiptychError('insecure-context', 'WebGPU needs a secure context. Serve the page over HTTPS.');
  }
  const gpu = (globalThis.navigator as Navigator | undefined)?.gpu;
  if (!gpu) throw new DiptychError('no-webgpu', 'This browser has no WebGPU.');
  let adapter;
  try {
    adapter = (await gpu.requestAdapter()) ?? (await gpu.requestAdapter({ featureLevel: 'compatibility' }));
  } catch (cause) {
    throw new DiptychError('adapter-error', `Asking for a WebGPU adapter failed (${cause}).`, { cause });
  }
  if (!adapter) throw new DiptychError('no-adapter', 'The browser has no WebGPU adapter for this device.');
  return adapter;
}
