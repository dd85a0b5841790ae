import { type Canvas, DiptychError } from '../backend';
import { abortWith, throwIfAborted } from '../backend/abort';
import type { Effect } from '../frame/effect';
import type { ToneMapping } from '../frame/passes/output-shader';
import { REQUEST, type FrameRequest } from '../frame/frame-request';
import type { View } from '../frame/view';
import type { Stats } from '../gpu/stats';
import type { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { invalid } from '../math/checks';
import type { Mat4 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import type { Transform } from '../scene/transform';
import type { Attempt } from './attempts';
import { type BackendChoice, type Candidate, toCandidate } from './candidates';
import { Emitter, type RendererEvents } from './events';
import { type FrameCallback, startFrameLoop } from './frame-loop';
import { Sizing } from './sizing';
import { Supervisor, type SupervisorHost } from './supervisor';
import type { Surface } from './surface';

export const START = Symbol('start');

/** Draws scenes with whichever backend works, and outlives any one of them. `createRenderer` makes it. */
export class Renderer {
  /** @internal */
  readonly [REQUEST]: FrameRequest;
  readonly #surface: Surface;
  readonly #sizing: Sizing;
  readonly #supervisor: Supervisor;
  readonly #events = new Emitter();
  readonly #life = new AbortController();
  #stopLoop: (() => void) | undefined;
  /** Whether the canvas lacks the last frame at its present size. */
  #stale = false;

  /** @internal */
  constructor(
    request: FrameRequest,
    surface: Surface,
    candidates: readonly Candidate[],
    timeout: number,
    pixelRatio: number | undefined,
  ) {
    const events = this.#events;
    const host: SupervisorHost = {
      request,
      surface,
      events,
      signal: this.#life.signal,
      listener: { downscaled: (event) => events.emit('downscale', event), stale: () => this.#redraw() },
      adopted: () => {
        this.#stale = true;
        this.#sizing.watch();
        if (this.#stale) this.#redraw();
      },
    };
    this[REQUEST] = request;
    this.#surface = surface;
    this.#supervisor = new Supervisor(host, candidates, timeout);
    this.#sizing = new Sizing(surface, request, pixelRatio, () => {
      this.#stale = true;
      events.emit('resize', { ...request.size, pixelRatio: request.pixelRatio });
      // A listener may have drawn a frame of its own.
      if (this.#stale) this.#redraw();
    });
    // A 2D context that frames are copied to is lost with the GPU, and comes back blank, perhaps after recovery.
    surface.canvas.addEventListener('contextrestored', () => this.#redraw(), { signal: this.#life.signal });
  }

  /** The name of the backend that draws; while the device is lost, of the one that drew last. */
  get backend(): string {
    return this.#supervisor.candidate.name;
  }

  /** The backends that start-up passed over, or the latest recovery that passed over any. */
  get attempts(): readonly Attempt[] {
    return this.#supervisor.attempts;
  }

  /** The canvas on screen. In a container, a switch or a recovery replaces it: put listeners on the container. */
  get canvas(): Canvas {
    return this.#surface.canvas;
  }

  /** In CSS pixels. */
  get size(): { readonly width: number; readonly height: number } {
    return this[REQUEST].size;
  }

  /** What the last frame cost. */
  get stats(): Readonly<Stats> {
    return this[REQUEST].stats;
  }

  /** Canvas pixels for each CSS pixel. Set it to `undefined` to follow the screen again. */
  get pixelRatio(): number {
    return this[REQUEST].pixelRatio;
  }

  set pixelRatio(ratio: number | undefined) {
    this.#requireLive();
    this.#sizing.setPixelRatio(ratio);
  }

  /** How the scene's light is fitted to the screen's range. */
  get toneMapping(): ToneMapping {
    return this[REQUEST].toneMapping;
  }

  set toneMapping(toneMapping: ToneMapping) {
    this[REQUEST].toneMapping = toneMapping;
  }

  /** Multiplies the scene's light before tone mapping. */
  get exposure(): number {
    return this[REQUEST].exposure;
  }

  set exposure(exposure: number) {
    this[REQUEST].exposure = exposure;
  }

  /** Post-processing, applied in order. */
  get effects(): readonly Effect[] {
    return this[REQUEST].effects;
  }

  set effects(effects: readonly Effect[]) {
    this[REQUEST].effects = effects;
  }

  /** Draws one frame. It skips whatever is at fault, finishes the frame, and then throws, once for each fault. */
  render(scene: Scene, camera: Camera): void;
  /** Draws several views as one frame. */
  render(views: readonly View[]): void;
  render(sceneOrViews: Scene | readonly View[], camera?: Camera): void {
    this.#requireLive();
    if (this.#supervisor.session) this.#sizing.poll();
    this[REQUEST].begin(sceneOrViews, camera);
    if (this.#supervisor.session?.frames.draw()) this.#presented();
    const fault = this[REQUEST].faults.take();
    if (fault) throw fault;
  }

  /** Draws a mesh in the next frame only. The transform is copied at the call. */
  drawMesh(transform: Transform | Mat4, mesh: Mesh, materialOverride?: Material): void {
    this.#requireLive();
    this[REQUEST].drawMesh(transform, mesh, materialOverride);
  }

  /** Compiles and uploads what a scene needs, so that its first frame doesn't have to. */
  prepare(scene: Scene, camera: Camera): Promise<void> {
    return this.#supervisor.use(({ frames }) => frames.prepare(scene, camera));
  }

  /** The last frame, laid out as `ImageData`. While the device is lost, it waits for recovery. */
  readPixels(): Promise<{ width: number; height: number; data: Uint8ClampedArray }> {
    return this.#supervisor.use(({ frames }) => frames.readPixels());
  }

  /** Waits for the GPU, and resolves with the errors that the graphics API has reported since the last call. */
  finish(): Promise<string[]> {
    return this.#supervisor.use(async ({ backend, errors }) => [...errors.splice(0), ...(await backend.finish())]);
  }

  /** Calls `frame` on every animation frame, in place of any earlier one. What it throws becomes an `error` event. */
  start(frame: FrameCallback): void {
    this.#requireLive();
    if (typeof frame !== 'function') throw invalid('Renderer', 'the frame callback', frame, 'a function');
    this.stop();
    this.#stopLoop = startFrameLoop(frame, (error) => this.#events.emit('error', error));
  }

  /** Ends the loop that `start` began. The last frame stays on screen. */
  stop(): void {
    this.#stopLoop?.();
    this.#stopLoop = undefined;
  }

  /** Sets the size in CSS pixels. An element otherwise follows its CSS, which this overrides. */
  setSize(width: number, height: number): void {
    this.#requireLive();
    this.#sizing.setSize(width, height);
  }

  /**
   * Moves to another backend. The old one draws until the new one has, and goes on if that fails. Requests run in
   * order, so the last wins.
   */
  async switchBackend(backend: BackendChoice): Promise<void> {
    return this.#supervisor.switchTo(toCandidate(backend));
  }

  /** Adds a listener, and returns the function that removes it. */
  on<Name extends keyof RendererEvents>(event: Name, listener: (event: RendererEvents[Name]) => void): () => void {
    return this.#events.on(event, listener);
  }

  /** Frees the backend and leaves the target as it was found. Assets are unharmed. Safe at any time, and twice. */
  dispose(): void {
    if (this.#life.signal.aborted) return;
    this.stop();
    this.#events.clear();
    this.#sizing.dispose();
    abortWith(this.#life, new DiptychError('renderer-disposed', 'The renderer is disposed. Create a new one.'));
    this.#surface.dispose();
    this[REQUEST].dispose();
  }

  /** @internal */
  [START](): Promise<void> {
    return this.#supervisor.start();
  }

  #requireLive(): void {
    throwIfAborted(this.#life.signal);
  }

  #presented(): void {
    this.#stale = false;
    this.#supervisor.session?.output.flush?.();
    this.#sizing.notePixels();
  }

  /** Redraws the last frame unasked, so there is no caller to throw to. */
  #redraw(): void {
    try {
      if (this.#supervisor.session?.frames.redraw()) this.#presented();
    } catch (error) {
      this.#events.emit('error', error as Error);
    }
    for (let fault; (fault = this[REQUEST].faults.take()); ) this.#events.emit('error', fault);
  }
}
