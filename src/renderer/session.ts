import { type Canvas, DiptychError } from '../backend';
import { abortWith, throwIfAborted, unlessAborted } from '../backend/abort';
import { QuietTimer } from '../base/quiet-timer';
import { FrameRenderer } from '../frame/frame-renderer';
import type { FrameRequest } from '../frame/frame-request';
import type { Gpu } from '../gpu/gpu';
import type { Candidate } from './candidates';
import { withDeadline } from './deadline';
import type { Device, Member } from './device';
import { acquireDevice } from './shared-devices';
import type { BackendCanvas, Surface } from './surface';

/** What a renderer lends to each backend that it starts. */
export interface Host {
  readonly request: FrameRequest;
  readonly surface: Surface;
  /** Aborts when the renderer is disposed. */
  readonly signal: AbortSignal;
  /** Called when another canvas has gone on screen, with the same picture. */
  moved(): void;
}

/** One renderer's time on one device, from start-up to a switch, a loss or disposal. */
export class Session implements Member {
  readonly candidate: Candidate;
  readonly gpu: Gpu;
  readonly frames: FrameRenderer;
  /** Called once the session has ended because its device was lost. */
  onLost: ((message: string) => void) | undefined;
  readonly #host: Host;
  readonly #device: Device;
  readonly #life = new AbortController();
  /** An app that draws on demand keeps its picture through a loss, because that is read back once it stands still. */
  readonly #quiet = new QuietTimer(() => this.#takeSnapshot());
  #output: BackendCanvas;
  #isAttached = false;

  constructor(host: Host, candidate: Candidate, device: Device, output: BackendCanvas) {
    this.candidate = candidate;
    this.gpu = device.gpu;
    this.#host = host;
    this.#device = device;
    this.#output = output;
    this.frames = new FrameRenderer(device.gpu, host.request, output.canvas);
  }

  get canvas(): Canvas {
    return this.#output.canvas;
  }

  /** Aborts when the session ends. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  /** Whether a loss takes the picture off the screen. A canvas that frames are copied to keeps its last. */
  get blanksOnLoss(): boolean {
    const { canvas } = this;
    const isContext = canvas === this.#device.canvas || !this.gpu.backend.copiesToSurfaces;
    return isContext && canvas === this.#host.surface.canvas && 'style' in canvas;
  }

  /** Puts the session's canvas on screen. It throws before changing anything. */
  attach(): void {
    throwIfAborted(this.ended);
    this.#output.attach?.();
    this.#isAttached = true;
  }

  /** Follows every frame that it draws once it is attached. */
  presented(): void {
    this.#output.flush?.();
    if (this.blanksOnLoss) this.#quiet.noteChange();
  }

  moveTo(canvas?: Canvas): void {
    const output = this.#output.keepCanvas ? undefined : this.#host.surface.reopen(canvas);
    if (!output) return;
    this.#output = output;
    this.frames.screen.moveTo(output.canvas);
    if (!this.#isAttached) return;
    output.attach?.();
    if (this.blanksOnLoss) this.#quiet.noteChange();
    this.#host.moved();
  }

  lose(message: string): void {
    this.end(new DiptychError('device-lost', `The device was lost as it started (${message}).`));
    this.onLost?.(message);
  }

  end(reason?: unknown): void {
    if (this.ended.aborted) return;
    abortWith(this.#life, reason);
    this.#quiet.cancel();
    this.#device.leave(this);
    if (this.#device.isClosed) this.#host.request.targets?.release(this.gpu);
    else this.frames.release();
  }

  #takeSnapshot(): void {
    const { screen } = this.frames;
    // It fails only if the device is lost, and the background then shows.
    if (this.blanksOnLoss && screen.hasFrame) screen.read().catch(() => {});
  }
}

/** How one backend is tried. */
export interface Trial {
  readonly candidate: Candidate;
  /** The milliseconds that its device has to start. */
  readonly timeout: number;
  /** Says whether it is the only one of those listed that can start. */
  alone(): Promise<boolean>;
  /** Until this aborts, a device that has missed its deadline goes on starting. */
  readonly held: AbortSignal;
}

/**
 * Joins a device that has proved that it draws, and draws the renderer's last frame there. That compiles and uploads
 * what the frame needs while the old backend is still on screen. A failure leaves nothing behind.
 */
export async function startSession(host: Host, { candidate, timeout, alone, held }: Trial): Promise<Session> {
  const { name, check } = candidate;
  const { request, surface, signal } = host;
  if (check) await withDeadline(name, timeout, signal, check);
  const failed = (cause: unknown): never => {
    throw new DiptychError('load-failed', `The ${name} driver failed to download (${cause}).`, { cause });
  };
  // The download has no deadline: on a slow network, giving up on one driver only starts the wait for another.
  const factory = await unlessAborted(candidate.load().catch(failed), signal);
  const output = await surface.open(alone);
  const device = await withDeadline(name, timeout, signal, () => acquireDevice(factory, output, request, held));

  const session = new Session(host, candidate, device, output);
  try {
    device.join(session);
    if (redrawMuted(session.frames, request)) {
      await unlessAborted(unlessAborted(device.gpu.finish(), session.ended), signal);
    } else {
      session.frames.screen.showAgain();
    }
    return session;
  } catch (error) {
    session.end();
    throw error;
  }
}

function redrawMuted(frames: FrameRenderer, { faults }: FrameRequest): boolean {
  faults.muted = true;
  try {
    return frames.redraw();
  } finally {
    faults.muted = false;
  }
}
