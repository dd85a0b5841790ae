import { type Backend, type BackendFactory, type Canvas, DiptychError } from '../backend';
import { abortWith, throwIfAborted, unlessAborted } from '../backend/abort';
import { resizeCanvas } from '../base/canvas';
import type { FrameRequest } from '../frame/frame-request';
import { showBlank } from '../frame/screen';
import { selfTest } from '../frame/self-test';
import { Gpu } from '../gpu/gpu';
import { runningLimits } from '../gpu/texture-copy';

/** A renderer, as its device sees it. */
export interface Member {
  /** The canvas that the device draws its frames to. */
  readonly canvas: Canvas;
  /** Goes on with this canvas if it can, or with none given, with a new one. */
  moveTo(canvas?: Canvas): void;
  lose(message: string): void;
}

/** One running backend, and the renderers that share it. It lasts for as long as it has a member or is held. */
export class Device {
  /** The one that the backend starts on. */
  readonly canvas: Canvas;
  readonly keepCanvas: boolean;
  /** Resolves once the backend has proved that it draws. */
  readonly ready: Promise<void>;
  /** Set by then. */
  gpu!: Gpu;
  readonly #life = new AbortController();
  readonly #members = new Set<Member>();
  #holds = 0;

  /** `created` is called as soon as the backend has the canvas, even if the device is no longer wanted. */
  constructor(
    factory: BackendFactory,
    { canvas, keepCanvas }: Pick<Device, 'canvas' | 'keepCanvas'>,
    request: FrameRequest,
    created: (backend: Backend) => void,
  ) {
    this.canvas = canvas;
    this.keepCanvas = keepCanvas;
    this.ready = this.#start(factory, request, created);
    this.ready.catch((error) => this.#close(error));
  }

  get isClosed(): boolean {
    return this.#life.signal.aborted;
  }

  /** Keeps the device, or its start-up, going until the signal aborts. */
  hold(until: AbortSignal): void {
    throwIfAborted(until);
    this.#holds++;
    until.addEventListener('abort', () => this.#letGo(), { once: true });
  }

  join(member: Member): void {
    throwIfAborted(this.#life.signal);
    this.#members.add(member);
    this.#placeCanvas();
  }

  leave(member: Member): void {
    if (!this.#members.delete(member) || this.isClosed) return;
    this.#placeCanvas();
    this.#closeIfUnused();
  }

  async #start(factory: BackendFactory, request: FrameRequest, created: (backend: Backend) => void): Promise<void> {
    const { canvas, keepCanvas } = this;
    const { signal } = this.#life;
    const starting = new AbortController();
    const abort = (): void => starting.abort();
    signal.addEventListener('abort', abort);
    const backend = await factory.create({
      canvas,
      keepCanvas,
      signal: starting.signal,
      onAllocationFailure: ({ resource }) => this.gpu.allocationFailed(resource),
    });
    signal.removeEventListener('abort', abort);
    created(backend);
    if (signal.aborted) backend.dispose();
    throwIfAborted(signal);

    this.gpu = new Gpu(backend);
    const { limits } = backend;
    runningLimits.add(limits);
    signal.addEventListener('abort', () => runningLimits.delete(limits));
    void backend.lost.then((message) => this.#lose(message));
    // Some devices die when they first show a frame.
    const surface = backend.createSurface({ canvas, alpha: request.alpha });
    showBlank(this.gpu, surface, canvas);
    await unlessAborted(selfTest(this.gpu, request), signal);
    backend.release(surface);
  }

  /**
   * A backend that draws other canvases by way of its own can show that one only for a lone member, which so pays no
   * copy. With more members, it is a hidden scratch canvas that grows to fit them.
   */
  #placeCanvas(): void {
    const { canvas } = this;
    if (this.keepCanvas || !this.gpu.backend.copiesToSurfaces) return;
    const members = [...this.#members];
    if (members.length === 1) {
      if (members[0].canvas !== canvas) members[0].moveTo(canvas);
    } else if (members.length) {
      for (const member of members) if (member.canvas === canvas) member.moveTo();
      resizeCanvas(canvas, { width: 1, height: 1 });
    }
  }

  #letGo(): void {
    this.#holds--;
    this.#closeIfUnused();
  }

  #closeIfUnused(): void {
    if (this.#holds || this.#members.size || this.isClosed) return;
    // Render targets and captures outlive their renderers' time on the device, so their pictures are saved first.
    if (this.gpu?.unsaved.size) void this.gpu.saveAll().then(() => this.#closeIfUnused());
    else this.#close(new DiptychError('device-lost', 'The device is closed.'));
  }

  #lose(message: string): void {
    this.#close(new DiptychError('device-lost', `The device was lost as it started (${message}).`));
    for (const member of [...this.#members]) member.lose(message);
  }

  #close(reason: unknown): void {
    if (this.isClosed) return;
    abortWith(this.#life, reason);
    this.gpu?.dispose();
  }
}
