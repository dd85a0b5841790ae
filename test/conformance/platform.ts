import { spyOnGraphics } from './api-spy';
import { browserName } from './browser-name';
import { startBackend, type Lane } from './lanes';
import { messageOf } from './message';
import type { Platform } from './report';

const UNNAMED = 'an unnamed GPU';

function contextGpu(gl: WebGL2RenderingContext): string {
  // The prototype's method, because the minimum lane hides its context's extensions.
  const { getExtension } = WebGL2RenderingContext.prototype;
  const info: WEBGL_debug_renderer_info | null = Reflect.apply(getExtension, gl, ['WEBGL_debug_renderer_info']);
  return gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
}

async function deviceGpu(device: GPUDevice): Promise<string> {
  // Older browsers describe only adapters, and the oldest neither. Firefox leaves every field empty.
  const info: GPUAdapterInfo | undefined = device.adapterInfo ?? (await navigator.gpu.requestAdapter())?.info;
  return info?.description || [info?.vendor, info?.architecture, info?.device].filter(Boolean).join(' ');
}

/** Starts a lane, and names the GPU of the device or context that it made. */
async function gpuOf(lane: Lane): Promise<string> {
  const spy = spyOnGraphics();
  const earlier = spy.newest();
  const backend = await startBackend(lane);
  try {
    const made = spy.newest();
    if (!made || made === earlier) return UNNAMED;
    return ('destroy' in made ? await deviceGpu(made) : contextGpu(made)) || UNNAMED;
  } finally {
    backend.dispose();
  }
}

/** Names this browser, and tries each lane to learn whether it starts and on which GPU. */
export async function describePlatform(candidates: readonly Lane[]): Promise<Platform> {
  const lanes = [];
  const missingLanes = [];
  for (const lane of candidates) {
    try {
      lanes.push({ name: lane.name, gpu: await gpuOf(lane) });
    } catch (error) {
      missingLanes.push({ name: lane.name, reason: messageOf(error) });
    }
  }
  const { userAgent } = navigator;
  return { browser: browserName(userAgent), userAgent, lanes, missingLanes };
}
