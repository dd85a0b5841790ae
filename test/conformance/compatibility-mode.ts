const CORE = 'core-features-and-limits';

/** Runs `start` in a browser that seems to have WebGPU's compatibility mode and no core adapter. */
export async function inCompatibilityMode<Result>(start: () => Promise<Result>): Promise<Result> {
  const { gpu } = navigator;
  if (!gpu) return start();
  gpu.requestAdapter = async (options) => {
    if (options?.featureLevel !== 'compatibility') return null;
    const adapter = await GPU.prototype.requestAdapter.call(gpu, options);
    return adapter && withoutCore(adapter);
  };
  try {
    return await start();
  } finally {
    Reflect.deleteProperty(gpu, 'requestAdapter');
  }
}

function withoutCore(adapter: GPUAdapter): GPUAdapter {
  const features = new Set([...adapter.features].filter((feature) => feature !== CORE));
  Object.defineProperty(adapter, 'features', { value: features });
  adapter.requestDevice = async (descriptor) => {
    const device = await GPUAdapter.prototype.requestDevice.call(adapter, descriptor);
    if (!device.features.has(CORE)) return device;
    device.destroy();
    throw new Error('This browser gives a core device when asked for compatibility mode.');
  };
  return adapter;
}
