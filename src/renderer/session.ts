import { type Backend, DiptychError } from '../backend';
import { throwIfAborted, unlessAborted } from '../backend/abort';
import { FrameRenderer } from '../frame/frame-renderer';
import type { FrameRequest } from '../frame/frame-request';
import { Gpu, type GpuListener } from '../gpu/gpu';
import type { Candidate } from './candidates';
import { withDeadline } from './deadline';
import type { BackendCanvas, Surface } from './surface';

/** What a renderer lends to each backend that it starts. */
export interface Host {
  readonly request: FrameRequest;
  readonly surface: Surface;
  readonly listener: GpuListener;
  /** Aborts when the renderer is disposed. */
  readonly signal: AbortSignal;
}

/** One backend's time with a renderer, from start-up to a switch, a loss or disposal. */
export interface Session {
  readonly candidate: Candidate;
  readonly output: BackendCanvas;
  readonly backend: Backend;
  readonly frames: FrameRenderer;
  /** What the graphics API reported during start-up, kept for `renderer.finish`. */
  readonly errors: string[];
  /** Aborts when the session ends. */
  readonly ended: AbortSignal;
  end(): void;
}

/**
 * Starts a backend, and proves that it draws: first a test scene, then the renderer's last frame. That also compiles
 * and uploads what the frame needs while the old backend is still on screen. A failure leaves nothing behind.
 */
export async function startSession(
  host: Host,
  candidate: Candidate,
  timeout: number,
  alone: () => Promise<boolean>,
): Promise<Session> {
  const { name, check } = candidate;
  const { request, surface, listener } = host;
  if (check) await withDeadline(name, timeout, host.signal, check);
  const failed = (cause: unknown): never => {
    throw new DiptychError('load-failed', `The ${name} driver failed to download (${cause}).`, { cause });
  };
  // The download has no deadline: on a slow network, giving up on one driver only starts the wait for another.
  const factory = await unlessAborted(candidate.load().catch(failed), host.signal);
  const output = await surface.open(alone);
  const { canvas, keepCanvas } = output;

  const life = new AbortController();
  const ended = life.signal;
  const end = (): void => life.abort();
  const parts: { dispose(): void }[] = [];
  // A part that arrives after start-up was abandoned is freed at once.
  const own = <T extends { dispose(): void }>(part: T): T => {
    if (ended.aborted) part.dispose();
    throwIfAborted(ended);
    parts.unshift(part);
    return part;
  };
  ended.addEventListener('abort', () => parts.forEach((part) => part.dispose()));

  try {
    const session = await withDeadline(name, timeout, host.signal, async (signal): Promise<Session> => {
      const backend = own(await factory.create({ canvas, keepCanvas, signal }));
      const frames = own(new FrameRenderer(new Gpu(backend, listener), request, canvas));
      await unlessLost(backend, frames.selfTest());
      return { candidate, output, backend, frames, errors: [], ended, end };
    });
    const { backend, frames, errors } = session;
    request.faults.muted = true;
    try {
      if (!frames.redraw()) return session;
    } finally {
      request.faults.muted = false;
    }
    errors.push(...(await unlessAborted(unlessLost(backend, backend.finish()), host.signal)));
    return session;
  } catch (error) {
    end();
    throw error;
  }
}

async function unlessLost<T>(backend: Backend, work: Promise<T>): Promise<T> {
  const loss = backend.lost.then((cause) => {
    throw new DiptychError('device-lost', `The device was lost as it started (${cause}).`);
  });
  return Promise.race([loss, work]);
}
