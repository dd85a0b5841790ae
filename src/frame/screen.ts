import { DiptychError } from '../backend/error';
import type { Canvas, Pixels } from '../backend/resources';
import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import { Compositor } from './compositor';
import type { FrameRequest } from './frame-request';
import type { ScreenContext } from './overlay';
import type { CanvasTarget, FramePass } from './passes/frame-pass';
import { FrameTexture } from './passes/frame-texture';
import { FullscreenPass } from './passes/fullscreen-pass';
import { COPY_SHADER } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { ViewList } from './view';

const TRANSPARENT = [0, 0, 0, 0];

/** The whole frame in a texture, and the pass that copies it to the canvas. */
class Offscreen {
  readonly frame: FrameTexture;
  readonly copy: FullscreenPass;

  constructor(gpu: Gpu) {
    this.frame = new FrameTexture(gpu, 'Screen');
    this.copy = new FullscreenPass(gpu, 'output', COPY_SHADER).read(0, this.frame);
    this.copy.clearColor = TRANSPARENT;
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
  readonly #gpu: Gpu;
  readonly #request: FrameRequest;
  readonly #canvas: Canvas;
  readonly #target: CanvasTarget;
  readonly #compositor: Compositor;
  readonly #context: { -readonly [Key in keyof ScreenContext]: ScreenContext[Key] };
  readonly #ui: FramePass = { kind: 'ui', name: 'UI', reads: [], record: (draws) => this.#recordUi(draws) };
  /** Where the last frame can be read from. */
  #lastFrame: FrameTexture | 'views' | undefined;

  constructor(gpu: Gpu, request: FrameRequest, canvas: Canvas) {
    const handle = gpu.backend.createSurface({ canvas, alpha: request.alpha });
    const cache = new TransientCache(gpu);
    this.#gpu = gpu;
    this.#request = request;
    this.#canvas = canvas;
    this.#target = { format: 'canvas', handle, width: 1, height: 1 };
    this.#compositor = new Compositor(gpu);
    this.#context = { gpu, width: 1, height: 1, pixelRatio: 1, draws: undefined!, cache, faults: request.faults };
  }

  /** Lists the request's latest frame for the screen, and sizes the canvas for it. */
  addPasses(passes: PassList): void {
    const request = this.#request;
    const context = this.#context;
    const target = this.#target;
    context.pixelRatio = this.#fit(target);
    context.width = target.width;
    context.height = target.height;
    context.cache.sweep();
    this.#resizeCanvas(target.width, target.height);
    if (this.#lastFrame instanceof FrameTexture) this.#lastFrame.recycle();

    if (!request.hasUi) {
      this.#compositor.addPasses(passes, request, request.screen, target, context.pixelRatio, 'screen');
      this.#compositor.keepLight();
      this.#lastFrame = 'views';
      return;
    }
    const { frame, copy } = context.cache.get(Offscreen);
    frame.describe('rgba8unorm', target.width, target.height).keep();
    this.#compositor.addPasses(passes, request, request.screen, frame, context.pixelRatio, 'screen');
    this.#ui.color = this.#lastFrame = frame;
    passes.add(this.#ui);
    passes.add(copy.write(target));
  }

  /** Compiles and uploads all that showing these views would, and shows nothing. */
  prepare(passes: PassList, views: ViewList): void {
    const compositor = new Compositor(this.#gpu);
    const target = { ...this.#target };
    try {
      for (const purpose of ['prepare', 'prepare-near'] as const) {
        compositor.addPasses(passes, this.#request, views, target, this.#fit(target), purpose);
        passes.dryRun();
      }
    } finally {
      compositor.release();
    }
  }

  /** Some devices die when they first show a frame. The user may see this one, so it keeps its size and is blank. */
  showBlank(): void {
    const { backend, limits } = this.#gpu;
    const fit = (side: number): number => Math.min(side || 1, limits.maxTextureSize);
    this.#resizeCanvas(fit(this.#canvas.width), fit(this.#canvas.height));
    const colors = [{ target: this.#target.handle, clear: TRANSPARENT }];
    backend.submit([{ label: 'Blank', colors, draws: [], drawCount: 0 }], 1);
  }

  /** The last frame, as premultiplied sRGB bytes. */
  read(passes: PassList): Promise<Pixels> {
    const gpu = this.#gpu;
    if (!this.#lastFrame) throw new DiptychError('no-frame', 'The renderer has no frame to read. Call render first.');
    if (this.#lastFrame !== 'views') return gpu.backend.readPixels(this.#lastFrame.handle);

    const frame = new FrameTexture(gpu, 'Read-back').describe('rgba8unorm', this.#target.width, this.#target.height);
    frame.keep();
    try {
      gpu.begin();
      this.#compositor.addOutputsAgain(passes, frame);
      passes.run();
      gpu.submit();
      return gpu.backend.readPixels(frame.handle);
    } finally {
      frame.release();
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
    const { size, pixelRatio } = this.#request;
    const scale = Math.min(pixelRatio, this.#gpu.limits.maxTextureSize / Math.max(size.width, size.height));
    target.width = Math.round(size.width * scale) || 1;
    target.height = Math.round(size.height * scale) || 1;
    return scale;
  }

  /** Setting a dimension clears a canvas, even to the value that it has. */
  #resizeCanvas(width: number, height: number): void {
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
  }
}
