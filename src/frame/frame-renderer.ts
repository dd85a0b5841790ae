import type { DiptychError } from '../backend/error';
import type { Pass } from '../backend/pass';
import type { Canvas } from '../backend/resources';
import type { Gpu } from '../gpu/gpu';
import { GpuClient } from '../gpu/gpu-client';
import { resourcesOf, type Spoilage } from '../gpu/spoilage';
import { NO_COST } from '../gpu/stats';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import type { FrameRequest } from './frame-request';
import { PassList } from './passes/pass-list';
import { unpremultiply, type Picture } from './picture';
import { Screen } from './screen';

/** Drawing again can bring another repair to light, but a picture that is spoilt every time must still be given. */
export const MAX_REPAIRS = 3;

/** Draws one renderer's requests with one device, which other renderers may share. */
export class FrameRenderer {
  /** Why this backend can't draw all of the last frame, if it lacks a shader that another may have. */
  unsupported: DiptychError | undefined;
  readonly screen: Screen;
  readonly #gpu: Gpu;
  readonly #request: FrameRequest;
  readonly #client: GpuClient;
  readonly #passes: PassList;
  /** The device's frame in which the screen was last drawn, and that frame's passes. */
  #screenFrame = -1;
  readonly #screenPasses: Pass[] = [];
  /** How many times what was drawn has turned out to be spoilt. */
  #repairs = 0;

  constructor(gpu: Gpu, request: FrameRequest, canvas: Canvas) {
    const { downscaled, warned, failed } = request.listener;
    this.#gpu = gpu;
    this.#request = request;
    const spoilt = (spoilage: Spoilage): void => this.#repair(spoilage);
    this.#client = new GpuClient({ downscaled, warned, failed, spoilt, reset: () => this.#reset() });
    this.#passes = new PassList(gpu, request.faults);
    this.screen = new Screen(gpu, request, this.#client, this.#passes, canvas);
    gpu.clients.add(this.#client);
  }

  /** Draws the latest `render` call, and says whether that put a frame on the screen. */
  draw(): boolean {
    const onScreen = this.#request.screen.call === this.#request.call;
    this.#drawFrame(onScreen, true);
    return onScreen;
  }

  /** Draws the last frame on the screen again, and says whether there was one. */
  redraw(): boolean {
    const { faults, screen } = this.#request;
    faults.redrawing = true;
    try {
      this.#drawFrame(screen.call > 0, false);
      return screen.call > 0;
    } finally {
      faults.redrawing = false;
    }
  }

  async prepare(scene: Scene, camera: Camera): Promise<void> {
    this.screen.prepare(this.#request.viewsToPrepare(scene, camera));
    await this.#settle();
    this.#request.faults.throwFirst();
  }

  /** The last frame. It also saves the targets, so that all that has been seen survives a loss. */
  async readScreen(): Promise<Picture> {
    const [pixels] = await this.readRepaired(() => Promise.all([this.screen.read(), this.#gpu.saveAll()]));
    return unpremultiply(pixels);
  }

  /** Reads what has been drawn, and reads it again if it turns out to be spoilt and is repaired. */
  async readRepaired<T>(read: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      const repairs = this.#repairs;
      // What is read may be on the CPU already. An app that polls must still let other tasks run.
      const [result] = await Promise.all([read(), this.#gpu.finish(), this.#settle()]);
      if (repairs === this.#repairs || tries === MAX_REPAIRS) return result;
    }
  }

  /** Waits for the GPU, and gives the errors that the graphics API has reported to any of the device's renderers. */
  async finish(): Promise<string[]> {
    await this.#gpu.finish();
    return this.#gpu.errors.splice(0);
  }

  /** Saves the render targets that the device before this one holds, so that this one's first frame has them. */
  async takeOverFrom(old: Gpu): Promise<void> {
    await Promise.all([old.saveAll(), ...this.#client.fetches]);
  }

  /** Frees all that it holds on the device, whose other clients go on. */
  release(): void {
    this.#gpu.clients.delete(this.#client);
    this.#reset();
    this.screen.releaseCanvas();
  }

  /** The whole frame: each render target, and then the screen. `ViewRenderer.addPasses` has the part of each view. */
  #drawFrame(onScreen: boolean, isAsked: boolean): void {
    const gpu = this.#gpu;
    const request = this.#request;
    request.faults.unsupported = undefined;

    gpu.begin(this.#client);
    try {
      request.targets?.draw(gpu, this.#passes, isAsked);
      if (onScreen) {
        this.#screenFrame = gpu.frame;
        this.screen.draw();
        gpu.listQueued(this.#screenPasses);
      }
    } finally {
      gpu.submit();
    }

    gpu.listRun(request.passes);
    this.unsupported = request.faults.unsupported;
    Object.assign(request.stats, this.#client.cost);
    Object.assign(this.#client.cost, NO_COST);
  }

  async #settle(): Promise<void> {
    await this.#gpu.settle(this.#client);
    for (const pipeline of this.#gpu.pipelines.live) {
      if (pipeline.failure && pipeline.client === this.#client.id) this.#request.faults.report(pipeline.failure);
    }
  }

  /** Drawing again shows scenes as they are by now, so it is done only where it must be. */
  #repair(spoilage: Spoilage): void {
    const { targets, listener } = this.#request;
    const { frame, isBad } = spoilage;
    const usedIt = (): boolean => !isBad || resourcesOf(this.#screenPasses, this.#gpu.ledger).some(isBad);
    if (!targets?.spoil(this.#gpu, spoilage) && !(this.#screenFrame >= frame && usedIt())) return;
    this.#repairs++;
    listener.stale();
  }

  #reset(): void {
    this.#request.targets?.release(this.#gpu);
    this.screen.release();
  }
}
