import type { Backend, BackendFactory } from 'diptych/backend';
import { inCompatibilityMode } from './compatibility-mode';
import { holdToMinimumLimits } from './minimum-limits';

/** A backend to test, and how closely its pictures must match the others'. */
export interface Lane extends BackendFactory {
  /** Whether it may rasterise edges differently, and so is compared by `EDGE_TOLERANCE`. */
  readonly edgeTolerant?: boolean;
}

const webgpu: Lane = {
  name: 'webgpu',
  create: async (options) => (await import('diptych/webgpu')).webgpu.create(options),
};

const webgl2: Lane = {
  name: 'webgl2',
  create: async (options) => (await import('diptych/webgl2')).webgl2.create(options),
};

/** The two drivers, each as the device offers it and as the weakest conforming device would. */
export const lanes: readonly Lane[] = [
  webgpu,
  webgl2,
  {
    name: 'webgpu-compat',
    create: (options) => inCompatibilityMode(() => webgpu.create(options)),
  },
  {
    name: 'webgl2-minimum',
    edgeTolerant: true,
    create(options) {
      holdToMinimumLimits(options.canvas);
      return webgl2.create(options);
    },
  },
];

/** Starts a lane's bare backend, on a canvas that is not in the page. */
export async function startBackend(lane: Lane): Promise<Backend> {
  const canvas = document.createElement('canvas');
  return lane.create({ canvas, keepCanvas: false, signal: new AbortController().signal });
}
