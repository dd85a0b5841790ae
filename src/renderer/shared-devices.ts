/** Finds each renderer a device that is running, if there is one. A browser allows only about 16 WebGL contexts. */
import type { BackendFactory, Canvas, DiptychError } from '../backend';
import { throwIfAborted } from '../backend/abort';
import { createCanvasLike } from '../base/canvas';
import type { FrameRequest } from '../frame/frame-request';
import { Device } from './device';
import type { BackendCanvas } from './surface';

/** They are held weakly, so that a page that drops all of its renderers undisposed still gets the memory back. */
const devices = new WeakMap<BackendFactory, WeakRef<Device>[]>();

/**
 * What a backend that copies to its surfaces has made of a caller's canvas, for life. An `'exclusive'` one holds its
 * context. That is on screen, so the backend can have no other surface. A `'guest'` takes copies, and never a context.
 */
const roles = new WeakMap<Canvas, 'exclusive' | 'guest'>();

/**
 * Resolves with a ready device that can draw to `output`.
 * @param held Until it aborts, the device goes on starting, even if the caller has stopped waiting.
 */
export async function acquireDevice(
  factory: BackendFactory,
  output: BackendCanvas,
  request: FrameRequest,
  held: AbortSignal,
): Promise<Device> {
  for (;;) {
    throwIfAborted(held);
    const device = findDevice(factory, output.canvas) ?? startDevice(factory, output, request);
    const isOwn = device.canvas === output.canvas;
    device.hold(held);
    try {
      await device.ready;
    } catch (error) {
      // Another renderer's canvas may have been at fault.
      if (!isOwn && device.keepCanvas && (error as DiptychError).code === 'canvas-in-use') continue;
      throw error;
    }
    if (isOwn) return device;
    // Whether a device is exclusive is known only once it has started.
    if (roles.get(device.canvas) === 'exclusive') continue;
    if (output.keepCanvas && device.gpu.backend.copiesToSurfaces && !roles.has(output.canvas)) {
      output.checkUnused?.();
      roles.set(output.canvas, 'guest');
    }
    return device;
  }
}

function runningDevices(factory: BackendFactory): Device[] {
  return (devices.get(factory) ?? []).flatMap((reference) => reference.deref() ?? []).filter((each) => !each.isClosed);
}

function findDevice(factory: BackendFactory, canvas: Canvas): Device | undefined {
  const running = runningDevices(factory);
  const own = running.find((device) => device.canvas === canvas);
  if (own || roles.get(canvas) === 'exclusive') return own;
  return running.find((device) => roles.get(device.canvas) !== 'exclusive');
}

function startDevice(factory: BackendFactory, output: BackendCanvas, request: FrameRequest): Device {
  const running = runningDevices(factory);
  const role = roles.get(output.canvas);
  // Only the first renderer starts a backend on the caller's canvas. Any later one starts a device for all the rest.
  const startsHidden = output.keepCanvas && (role ? role === 'guest' : running.length > 0);
  const start = startsHidden ? { canvas: createCanvasLike(output.canvas, 1, 1), keepCanvas: false } : output;
  const { canvas, keepCanvas } = start;
  const device = new Device(factory, start, request, ({ copiesToSurfaces }) => {
    if (keepCanvas && copiesToSurfaces) roles.set(canvas, 'exclusive');
  });
  devices.set(factory, [...running, device].map((each) => new WeakRef(each)));
  return device;
}
