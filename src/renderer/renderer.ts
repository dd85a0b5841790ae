import { type Canvas, DiptychError } from '../backend';
import { abortWith, throwIfAborted } from '../backend/abort';
import { Stateful } from '../base/stateful';
import { checkCaptureOptions, type CaptureOptions } from '../frame/capture/options';
import { capture } from '../frame/capture/capture';
import type { Effect } from '../frame/effect';
import type { DrawMeshOptions } from '../frame/mesh-calls';
import type { ToneMapping } from '../frame/passes/output-shader';
import { REQUEST, type FrameRequest } from '../frame/frame-request';
import { unpremultiply, type FloatPicture, type Picture } from '../frame/picture';
import { checkTarget, checkView, type View } from '../frame/view';
import type { Gpu } from '../gpu/gpu';
import { NO_RESIDENCY, type Stats } from '../gpu/stats';
import type { Mesh } from '../geometry/mesh';
import type { Material } from '../materials/material';
import { checkArgumentCount, checkFunction } from '../math/checks';
import type { Mat4 } from '../math/vectors';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import type { Transform } from '../scene/transform';
import { READ_PICTURE } from '../textures/keys';
import type { TargetTexture } from '../textures/target-texture';
import type { Attempt } from './attempts';
import { type BackendChoice, type Candidate, toCandidate } from './candidates';
import { cover } from './cover';
import { Emitter, type RendererEvents } from './events';
import { type FrameCallback, startFrameLoop } from './frame-loop';
import type { Session } from './session';
import { Sizing } from './sizing';
import { Supervisor, type SupervisorHost } from './supervisor';
import type { Surface } from './surface';

export const START = Symbol('start');
export const DEVICE = Symbol('device');

/** Faults of the device, and not of the call that meets them. They are always events. */
const DEVICE_FAULTS = ['out-of-memory', 'target-lost'];
const RENDER_ARGUMENTS = 'a scene and a camera, or one array of views such as [{ scene, camera, target }]';

/** Draws scenes with whichever backend works, and outlives any one of them. `createRenderer` makes it. */
export class Renderer extends Stateful {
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
  /** Set while the device is lost, if something stands in for the canvas's picture. */
  #uncover: (() => void) | undefined;

  /** @internal */
  constructor(
    request: FrameRequest,
    surface: Surface,
    candidates: readonly Candidate[],
    timeout: number | undefined,
    pixelRatio: number | undefined,
  ) {
    super();
    const events = this.#events;
    const host: SupervisorHost = {
      request,
      surface,
      events,
      signal: this.#life.signal,
      moved: () => this.#followCanvas(),
      lost: (session) => this.#cover(session),
      adopting: () => this.#removeCover(),
      adopted: () => {
        this.#stale = true;
        this.#followCanvas();
        if (this.#stale) this.#redraw();
      },
    };
    request.listener = {
      downscaled: (event) => events.emit('downscale', event),
      warned: (warning) => events.warn(warning),
      stale: this.#redraw,
      failed: (fault, occasion) => {
        request.faults.report(fault, undefined, occasion);
        // A frame may be being built, and a listener may draw another.
        queueMicrotask(() => this.#emitDeviceFaults());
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
  }

  /** The name of the backend that draws; while the device is lost, of the one that drew last. */
  get backend(): string {
    return this.#supervisor.candidate.name;
  }

  /** The backends that start-up passed over, or the latest recovery that passed over any. */
  get attempts(): readonly Attempt[] {
    return Object.freeze(this.#supervisor.attempts.map((attempt) => Object.freeze(attempt)));
  }

  /** The canvas on screen. In a container it is replaced from time to time, so put listeners on the container. */
  get canvas(): Canvas {
    return this.#surface.canvas;
  }

  /** In CSS pixels. */
  get size(): { readonly width: number; readonly height: number } {
    return Object.freeze(this[REQUEST].size);
  }

  /** What the last frame cost, and what the device holds now. */
  get stats(): Readonly<Stats> {
    return Object.freeze({ ...this[REQUEST].stats, ...(this.#supervisor.session?.gpu.residency ?? NO_RESIDENCY) });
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
    return Object.freeze(this[REQUEST].effects);
  }

  set effects(effects: readonly Effect[]) {
    this[REQUEST].effects = effects;
  }

  /** Draws one frame. It skips whatever is at fault, finishes the frame, and then throws, once for each cause. */
  render(scene: Scene, camera: Camera): void;
  /** Draws several views as one frame. */
  render(views: readonly View[]): void;
  render(sceneOrViews: Scene | readonly View[], camera?: Camera): void {
    this.#requireLive();
    const most = camera !== undefined && Array.isArray(sceneOrViews) ? 1 : 2;
    checkArgumentCount('Renderer', 'render', arguments.length, most, RENDER_ARGUMENTS);
    if (this.#supervisor.session) this.#sizing.poll();
    const { faults } = this[REQUEST];
    const main = this[REQUEST].begin(sceneOrViews, camera);
    const { session } = this.#supervisor;
    if (session?.frames.draw()) this.#presented();
    if (session) faults.endFrame(main);
    this.#emitDeviceFaults();
    faults.throwFirst();
  }

  /** Draws a mesh in the next frame only. The transform is copied at the call. */
  drawMesh(transform: Transform | Mat4, mesh: Mesh, materialOverride?: Material, options?: DrawMeshOptions): void {
    this.#requireLive();
    this[REQUEST].drawMesh(transform, mesh, materialOverride, options);
  }

  /** Compiles and uploads what a scene needs, so that its first frame doesn't have to. */
  prepare(scene: Scene, camera: Camera): Promise<void> {
    return this.#supervisor.use(({ frames }) => frames.prepare(scene, camera));
  }

  /** The last frame, laid out as `ImageData`. While the device is lost, it waits for recovery. */
  readPixels(): Promise<Picture>;
  /** A render target's picture: in sRGB bytes, or for a float target in linear light. */
  readPixels(target: TargetTexture<false>): Promise<Picture>;
  readPixels(target: TargetTexture<true>): Promise<FloatPicture>;
  readPixels(target?: TargetTexture): Promise<Picture | FloatPicture>;
  async readPixels(target?: TargetTexture): Promise<object> {
    checkArgumentCount('Renderer', 'readPixels', arguments.length, 1, 'at most a target, all of which is read');
    if (target === undefined) return this.#supervisor.use(({ frames }) => frames.readScreen());
    checkTarget('readPixels', target);
    return this.#supervisor.use(({ frames }) => frames.readRepaired(() => target[READ_PICTURE]()));
  }

  /**
   * A picture of any size, with the renderer's effects, exposure and tone mapping but no immediate calls. It shows the
   * scene as it is at the call, and leaves the canvas and the camera's viewport as they are.
   */
  async capture(scene: Scene, camera: Camera, options: CaptureOptions): Promise<Picture> {
    const request = this[REQUEST];
    const view = { scene, camera };
    checkView(view);
    const checked = checkCaptureOptions(options, request.alpha);
    // A second try would show the scene as it is later, so a switch doesn't cut the first one short.
    return this.#supervisor.use(({ gpu }) => capture(gpu, request, view, checked), this.#life.signal);
  }

  /** Waits for the GPU, and resolves with the errors that the graphics API has reported since the last call. */
  finish(): Promise<string[]> {
    return this.#supervisor.use(async ({ frames }) => frames.finish());
  }

  /** Calls `frame` on every animation frame, in place of any earlier one. What it throws becomes an `error` event. */
  start(frame: FrameCallback): void {
    this.#requireLive();
    checkFunction('Renderer', 'the frame callback', frame);
    if (!globalThis.requestAnimationFrame) {
      throw new DiptychError('needs-browser', 'There are no animation frames here. Call render for each picture.');
    }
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
    checkArgumentCount('Renderer', 'setSize', arguments.length, 2, 'a width and a height, or size the canvas by CSS');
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
    checkArgumentCount('Renderer', 'on', arguments.length, 2, 'an event and a listener');
    return this.#events.on(event, listener);
  }

  /** Frees the backend and leaves the target as it was found. Assets are unharmed. Safe at any time, and twice. */
  dispose(): void {
    if (this.#life.signal.aborted) return;
    this.stop();
    this.#events.clear();
    this.#sizing.dispose();
    this.#removeCover();
    this[REQUEST].place.canvas?.removeEventListener('contextrestored', this.#redraw);
    abortWith(this.#life, new DiptychError('renderer-disposed', 'The renderer is disposed. Create a new one.'));
    this.#surface.dispose();
    this[REQUEST].dispose();
  }

  /** @internal Left out while the device is lost. */
  get [DEVICE](): Gpu | undefined {
    return this.#supervisor.session?.gpu;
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
    this.#supervisor.session?.presented();
    this.#sizing.notePixels();
  }

  #followCanvas(): void {
    const { place } = this[REQUEST];
    // A 2D context that frames are copied to is lost with the GPU, and comes back blank, perhaps after recovery.
    place.canvas?.removeEventListener('contextrestored', this.#redraw);
    place.canvas = this.#surface.canvas;
    place.canvas.addEventListener('contextrestored', this.#redraw);
    this.#sizing.watch();
  }

  #cover({ blanksOnLoss, frames }: Session): void {
    const { snapshot } = frames.screen;
    const canvas = this.#surface.canvas as HTMLCanvasElement;
    if (blanksOnLoss) this.#uncover = cover(canvas, this[REQUEST], snapshot && unpremultiply(snapshot));
  }

  #removeCover(): void {
    this.#uncover?.();
    this.#uncover = undefined;
  }

  #emitDeviceFaults(): void {
    for (let i = 0; i < DEVICE_FAULTS.length; i++) {
      const fault = this[REQUEST].faults.take(DEVICE_FAULTS[i]);
      if (fault && !this.#life.signal.aborted) this.#events.emit('error', fault);
    }
  }

  /** Redraws the last frame unasked, so there is no caller to throw to. */
  readonly #redraw = (): void => {
    try {
      if (this.#supervisor.session?.frames.redraw()) this.#presented();
    } catch (error) {
      this.#events.emit('error', error as Error);
    }
    for (let fault; (fault = this[REQUEST].faults.take()); ) this.#events.emit('error', fault);
  };
}
