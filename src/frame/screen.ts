import { DiptychError } from '../backend/error';
import type { Canvas, Pixels, SurfaceHandle } from '../backend/resources';
import { resizeCanvas } from '../base/canvas';
import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import type { GpuClient } from '../gpu/gpu-client';
import { TransientCache } from '../gpu/transient-cache';
import { Compositor } from './compositor';
import type { FrameRequest } from './frame-request';
import type { ScreenContext } from './overlay';
import { TRANSPARENT, type CanvasTarget, type ColorTarget, type FramePass } from './passes/frame-pass';
import { FrameTexture } from './passes/frame-texture';
import { FullscreenPass } from './passes/fullscreen-pass';
import { COPY_SHADER } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { ViewList } from './view';

/** Shows a frame with nothing in it, at the size that the canvas has if the device allows that. */
export function showBlank({ backend, limits }: Gpu, surface: SurfaceHandle, canvas: Canvas): void {
  const fit = (side: number): number => Math.min(side || 1, limits.maxTextureSize);
  resizeCanvas(canvas, { width: fit(canvas.width), height: fit(canvas.height) });
  backend.submit([{ label: 'Blank', colors: [{ target: surface, clear: TRANSPARENT }], draws: [], drawCount: 0 }], 1);
}

/** The whole frame in a texture, and the pass that copies it to the canvas. */
class Offscreen {
  readonly frame: FrameTexture;
  readonly copy: FullscreenPass;

  constructor(gpu: Gpu) {
    this.frame = new FrameTexture(gpu, 'Screen');
    this.copy = new FullscreenPass(gpu, 'output', COPY_SHADER).read(0, this.frame);
  }

  release(): void {
    this.frame.release();
    this.copy.release();
  }
}

/**
 * The passes that put a frame on one canvas. A canvas can't be read once it is shown, so something else must hold the
 * frame for `read`. Without UI, the views go straight to the canvas and keep their light. With UI, the frame is put
 * together in a texture, which is kept, and is copied to the canvas.
 */
export class Screen {
  /** The last frame, once `read` has brought it to the CPU. */
  snapshot: Pixels | undefined;
  readonly #gpu: Gpu;
  readonly #request: FrameRequest;
  readonly #client: GpuClient;
  readonly #passes: PassList;
  readonly #compositor: Compositor;
  readonly #context: { -readonly [Key in keyof ScreenContext]: ScreenContext[Key] };
  readonly #ui: FramePass = { kind: 'ui', name: 'UI', reads: [], record: (draws) => this.#recordUi(draws) };
  #canvas: Canvas;
  #target: CanvasTarget;
  /** Where the last frame can be read from. */
  #lastFrame: Offscreen | 'views' | undefined;
  #reading: Promise<Pixels> | undefined;

  constructor(gpu: Gpu, request: FrameRequest, client: GpuClient, passes: PassList, canvas: Canvas) {
    const handle = gpu.backend.createSurface({ canvas, alpha: request.alpha });
    const cache = new TransientCache(gpu);
    this.#gpu = gpu;
    this.#request = request;
    this.#client = client;
    this.#passes = passes;
    this.#canvas = canvas;
    this.#target = { format: 'canvas', handle, width: 1, height: 1 };
    this.#compositor = new Compositor(gpu, request);
    this.#compositor.composition.hasCalls = true;
    this.#context = { gpu, width: 1, height: 1, pixelRatio: 1, draws: undefined!, cache, faults: request.faults };
  }

  get hasFrame(): boolean {
    return !!this.#lastFrame;
  }

  /** Queues the request's latest frame for the screen, and sizes the canvas for it. */
  draw(): void {
    const request = this.#request;
    const context = this.#context;
    const target = this.#target;
    const passes = this.#passes;
    const compositor = this.#compositor;
    context.pixelRatio = this.#fit(target);
    context.width = target.width;
    context.height = target.height;
    context.cache.sweep();
    resizeCanvas(this.#canvas, target);
    if (this.#lastFrame instanceof Offscreen) this.#lastFrame.frame.recycle();
    this.snapshot = this.#reading = undefined;
    compositor.composition.followScreen();

    if (request.hasUi) {
      const { frame, copy } = (this.#lastFrame = context.cache.get(Offscreen));
      frame.describe('rgba8unorm', target.width, target.height).keep();
      compositor.addPasses(passes, request.screen, frame, context.pixelRatio);
      this.#ui.color = frame;
      passes.add(this.#ui);
      passes.add(copy.write(target));
    } else {
      this.#lastFrame = 'views';
      compositor.addPasses(passes, request.screen, target, context.pixelRatio);
      compositor.keepLight();
    }
    passes.run();
  }

  /** Compiles and uploads all that showing these views would, and shows nothing. */
  prepare(views: ViewList): void {
    const compositor = new Compositor(this.#gpu, this.#request);
    const { composition } = compositor;
    const target = { ...this.#target };
    composition.followScreen();
    composition.preparing = true;
    this.#gpu.begin(this.#client);
    try {
      // Frames in which nothing far is in view may have another depth mode.
      for (const isFar of [true, false]) {
        composition.allowsFragmentDepth = isFar;
        compositor.addPasses(this.#passes, views, target, this.#fit(target));
        this.#passes.dryRun();
      }
    } finally {
      compositor.release();
      this.#gpu.submit();
    }
  }

  /** Shows the last frame as it was drawn, whatever has become of its scenes; or a blank one if there is none. */
  showAgain(): void {
    if (!this.#lastFrame) return showBlank(this.#gpu, this.#target.handle, this.#canvas);
    resizeCanvas(this.#canvas, this.#target);
    this.#outputAgain(this.#target);
  }

  /** Goes on with another canvas, which is given the last frame. */
  moveTo(canvas: Canvas): void {
    const handle = this.#gpu.backend.createSurface({ canvas, alpha: this.#request.alpha });
    this.releaseCanvas();
    resizeCanvas(canvas, this.#canvas);
    this.#canvas = canvas;
    this.#target = { ...this.#target, handle };
    this.showAgain();
  }

  /** The last frame, as premultiplied sRGB bytes. Callers share the result. */
  read(): Promise<Pixels> {
    if (!this.#lastFrame) throw new DiptychError('no-frame', 'The renderer has no frame to read. Call render first.');
    const reading: Promise<Pixels> = (this.#reading ??= this.#startReading().then((pixels) => {
      if (reading === this.#reading) this.snapshot = pixels;
      return pixels;
    }));
    return reading;
  }

  /** Frees the last frame, and all that drawing it needed. The next one starts afresh. */
  release(): void {
    this.#compositor.release();
    this.#context.cache.release();
    this.#lastFrame = undefined;
  }

  releaseCanvas(): void {
    this.#gpu.backend.release(this.#target.handle);
  }

  #startReading(): Promise<Pixels> {
    const { backend } = this.#gpu;
    if (this.#lastFrame instanceof Offscreen) return backend.readPixels(this.#lastFrame.frame.handle);
    const { width, height } = this.#target;
    const frame = new FrameTexture(this.#gpu, 'Read-back').describe('rgba8unorm', width, height);
    frame.keep();
    try {
      this.#outputAgain(frame);
      return backend.readPixels(frame.handle);
    } finally {
      frame.release();
    }
  }

  #outputAgain(destination: ColorTarget): void {
    this.#gpu.begin(this.#client);
    try {
      if (this.#lastFrame instanceof Offscreen) this.#passes.add(this.#lastFrame.copy.write(destination));
      else this.#compositor.addOutputsAgain(this.#passes, destination);
      this.#passes.run();
    } finally {
      this.#gpu.submit();
    }
  }

  #recordUi(draws: DrawList): void {
    const { overlays, faults } = this.#request;
    this.#context.draws = draws;
    for (let i = 0; i < overlays.length; i++) {
      try {
        overlays[i].addScreenDraws?.(this.#context);
      } catch (error) {
        faults.report(error);
      }
    }
  }

  /** Gives `target` the screen's size in pixels. Returns their ratio to CSS pixels, lowered if the device needs it. */
  #fit(target: CanvasTarget): number {
    const { size, pixelRatio, pixels } = this.#request;
    const { maxTextureSize } = this.#gpu.limits;
    if (pixels && Math.max(pixels.width, pixels.height) <= maxTextureSize) {
      target.width = pixels.width;
      target.height = pixels.height;
      return pixelRatio;
    }
    const scale = Math.min(pixelRatio, maxTextureSize / Math.max(size.width, size.height));
    target.width = Math.round(size.width * scale) || 1;
    target.height = Math.round(size.height * scale) || 1;
    return scale;
  }
}
