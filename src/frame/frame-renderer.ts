import type { DiptychError } from '../backend/error';
import type { Canvas, Pixels } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import { copyTexture } from '../gpu/texture-copy';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import type { RenderTarget } from '../textures/render-target';
import { Compositor } from './compositor';
import type { FrameRequest } from './frame-request';
import { PassList } from './passes/pass-list';
import { Screen } from './screen';
import { selfTest } from './self-test';
import type { ViewList } from './view';

/** A picture laid out as `ImageData`: rows of straight RGBA bytes from the top left. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** Draws a renderer's requests with one backend. */
export class FrameRenderer {
  /** Why this backend can't draw all of the last frame, if it lacks a shader that another may have. */
  unsupported: DiptychError | undefined;
  readonly #gpu: Gpu;
  readonly #request: FrameRequest;
  readonly #passes: PassList;
  readonly #screen: Screen;
  /** The last `render` call whose targets this device holds. */
  #drawnCall = 0;
  /** The device's count of failed pipelines when that call was drawn. */
  #knownFailures = 0;
  readonly #drawTarget = (target: RenderTarget, views: ViewList): void => this.#drawViewsInto(target, views);

  constructor(gpu: Gpu, request: FrameRequest, canvas: Canvas) {
    this.#gpu = gpu;
    this.#request = request;
    this.#passes = new PassList(gpu, request.faults);
    this.#screen = new Screen(gpu, request, canvas);
  }

  /** Proves that the backend shows a frame and draws a scene. */
  selfTest(): Promise<void> {
    this.#screen.showBlank();
    return selfTest(this.#gpu, this.#request);
  }

  /** Draws the latest `render` call, and says whether that put a frame on the screen. */
  draw(): boolean {
    const onScreen = this.#request.screen.call === this.#request.call;
    this.#drawFrame(onScreen);
    return onScreen;
  }

  /** Draws the last frame on the screen again, and says whether there was one. */
  redraw(): boolean {
    const { faults, screen } = this.#request;
    faults.redrawing = true;
    try {
      this.#drawFrame(screen.call > 0);
      return screen.call > 0;
    } finally {
      faults.redrawing = false;
    }
  }

  async prepare(scene: Scene, camera: Camera): Promise<void> {
    const gpu = this.#gpu;
    const views = this.#request.viewsToPrepare(scene, camera);
    gpu.begin();
    try {
      this.#screen.prepare(this.#passes, views);
    } finally {
      gpu.submit();
    }
    await this.#waitForPipelines();
    const fault = this.#request.faults.take();
    if (fault) throw fault;
  }

  async readPixels(): Promise<Picture> {
    const { failures } = this.#gpu;
    const pixels = await this.#screen.read(this.#passes);
    await this.#waitForPipelines();
    // A shader that has failed since then spoilt that frame, which has been drawn again without it.
    return this.#gpu.failures > failures ? this.readPixels() : unpremultiply(pixels);
  }

  dispose(): void {
    this.#gpu.copies.dispose();
  }

  /** The whole frame: each render target, and then the screen. `ViewRenderer.addPasses` has the part of each view. */
  #drawFrame(onScreen: boolean): void {
    const gpu = this.#gpu;
    const request = this.#request;
    // A broken pipeline can take the rest of its pass down with it, and that pass may have been any target's.
    if (gpu.failures > this.#knownFailures) this.#drawnCall = 0;
    request.faults.unsupported = undefined;

    gpu.begin();
    try {
      request.targets.forEachSince(this.#drawnCall, request.call, this.#drawTarget);
      if (onScreen) this.#screen.addPasses(this.#passes);
      this.#passes.run();
    } finally {
      gpu.submit();
    }

    this.#drawnCall = request.call;
    this.#knownFailures = gpu.failures;
    this.unsupported = request.faults.unsupported;
    gpu.takeStats(request.stats);
  }

  #drawViewsInto(target: RenderTarget, views: ViewList): void {
    const gpu = this.#gpu;
    const request = this.#request;
    try {
      const copy = copyTexture(gpu, target, 'straight');
      const scale = copy.texture.width / target.width;
      gpu.copies.get(target, Compositor).addPasses(this.#passes, request, views, copy.texture, scale, 'target');
      this.#passes.run();
      copy.queueMips();
    } catch (error) {
      request.faults.report(error);
    }
  }

  async #waitForPipelines(): Promise<void> {
    for (const pipeline of this.#gpu.pipelines.live) {
      await pipeline.compiled;
      if (pipeline.failure) this.#request.faults.report(pipeline.failure);
    }
  }
}

function unpremultiply({ width, height, data: bytes }: Pixels): Picture {
  const data = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha && alpha < 255) for (let i = at; i < at + 3; i++) data[i] *= 255 / alpha;
  }
  return { width, height, data };
}
