import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import { Batcher } from './batching/batcher';
import { DEPTH_FORMAT } from './batching/pass-setup';
import { clearDepthFor, COARSE_DEPTH_RANGE, hardwareDepthMode, type DepthMode } from './depth';
import { ADD_PASSES, type Effect } from './effect';
import { ViewLighting } from './lighting/view-lighting';
import type { Overlay } from './overlay';
import type { FramePass } from './passes/frame-pass';
import { FrameTexture } from './passes/frame-texture';
import type { PassList } from './passes/pass-list';
import { sceneReach } from './scene-reach';
import type { KeptView } from './view';
import type { ViewContent } from './view-content';
import { ViewTarget } from './view-target';

/** Draws the light of one view. Its owner fills in the public fields before each frame. */
export class ViewRenderer {
  readonly target = new ViewTarget();
  readonly content = {} as ViewContent;
  overlays: readonly Overlay[] = [];
  effects: readonly Effect[] = [];
  /** Whether the view may write depth from the fragment shader, if it reaches far enough to need that. */
  allowsFragmentDepth = true;
  readonly #gpu: Gpu;
  readonly #batcher: Batcher;
  readonly #lighting: ViewLighting;
  /** For each place in `effects`, a cache of its own, so that an effect can be listed twice. */
  readonly #effectCaches: TransientCache;
  readonly #light: FrameTexture;
  readonly #samples: FrameTexture;
  readonly #depth: FrameTexture;
  readonly #background = new Float32Array(4);
  readonly #opaque: FramePass = {
    kind: 'opaque',
    name: 'Opaque',
    reads: [],
    clearColor: this.#background,
    record: (draws) => this.#recordOpaque(draws),
  };
  readonly #blended: FramePass = {
    kind: 'blended',
    name: 'Blended',
    reads: [],
    record: (draws) => this.#recordBlended(draws),
  };

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#batcher = new Batcher(gpu, 'color');
    this.#lighting = new ViewLighting(gpu, this.#batcher.view);
    this.#effectCaches = new TransientCache(gpu);
    this.#light = new FrameTexture(gpu, 'Light');
    this.#samples = new FrameTexture(gpu, 'Light samples');
    this.#depth = new FrameTexture(gpu, 'Depth');
  }

  /**
   * One view's part of a frame. It returns the texture that will hold the view's premultiplied linear light. Draws are
   * batched later, as the list records each pass that turns out to be needed.
   */
  addPasses({ scene, camera }: KeptView, passes: PassList): FrameTexture {
    const { content } = this;

    // Update.
    content.index.update();
    content.calls?.updateBins();
    this.#lookThrough(camera);

    // Cull.
    this.#batcher.cull(content);
    this.#lighting.update(scene, content, this.target, this.#chooseDepthMode());

    // List the passes: shadows, opaque, blended, and then the effects.
    this.#describeAttachments(scene);
    this.#lighting.addPasses(passes);
    passes.add(this.#opaque);
    passes.add(this.#blended);
    return this.#addEffects(passes, this.#light);
  }

  release(): void {
    const parts = [this.#batcher, this.#lighting, this.#effectCaches, this.#light, this.#samples, this.#depth];
    for (const part of parts) part.release();
  }

  #lookThrough(camera: Camera): void {
    const { view } = this.#batcher;
    const { target } = this;
    camera.viewMatrix(view.worldToView);
    // A camera only writes numbers into the array, so it fills doubles as well as floats.
    camera.projectionMatrix(target.full.width / target.full.height, view.projection as never);
    view.corner[0] = target.shown.x - target.full.x;
    view.corner[1] = target.shown.y - target.full.y;
    view.width = target.shown.width;
    view.height = target.shown.height;
    view.pixelRatio = target.pixelRatio;
    view.lightScale = target.lightScale;
    view.update(target);
  }

  #chooseDepthMode(): DepthMode {
    const { view } = this.#batcher;
    const mode = hardwareDepthMode(view.isParallel, this.#gpu.limits);
    const coarseReach = COARSE_DEPTH_RANGE * view.near;
    if (mode !== 'reversed-coarse' || view.far <= coarseReach || !this.allowsFragmentDepth) return mode;
    const { preparing, index } = this.content;
    let farthest = preparing ? sceneReach(index, view.eye) : this.#batcher.farthestDepth();
    for (let i = 0; i < this.overlays.length; i++) {
      farthest = Math.max(farthest, this.overlays[i].farthestDepth?.(view) ?? 0);
    }
    return farthest > coarseReach ? 'fragment' : mode;
  }

  #describeAttachments({ background }: Scene): void {
    const { format, samples, lightScale, opaque: isOpaque, shown } = this.target;
    const opaque = this.#opaque;
    const blended = this.#blended;
    const alpha = background?.[3] ?? 0;
    for (let i = 0; i < 3; i++) this.#background[i] = (background?.[i] ?? 0) * alpha * lightScale;
    this.#background[3] = isOpaque ? 1 : alpha;

    const light = this.#light.describe(format, shown.width, shown.height);
    const color = samples > 1 ? this.#samples.describe(format, shown.width, shown.height, samples) : light;
    opaque.color = blended.color = color;
    opaque.depth = blended.depth = this.#depth.describe(DEPTH_FORMAT, shown.width, shown.height, samples);
    opaque.reads = blended.reads = this.#lighting.reads;
    opaque.clearDepth = clearDepthFor(this.#lighting.setup.depthMode);
    blended.resolve = samples > 1 ? light : undefined;
  }

  #addEffects(passes: PassList, light: FrameTexture): FrameTexture {
    this.#effectCaches.sweep();
    for (let i = 0; i < this.effects.length; i++) {
      const cache = this.#effectCaches.get(TransientCache, i);
      cache.sweep();
      try {
        light = this.effects[i][ADD_PASSES](passes, light, cache, this.target.lightScale);
      } catch (error) {
        this.content.faults.report(error);
      }
    }
    return light;
  }

  #recordOpaque(draws: DrawList): void {
    const lighting = this.#lighting;
    lighting.bind();
    this.#batcher.addOpaque(draws, lighting.setup, lighting.bindings);
    this.#addOverlays('addDraws');
  }

  #recordBlended(draws: DrawList): void {
    this.#batcher.addBlended(draws);
    this.#addOverlays('addDrawsOnTop');
  }

  #addOverlays(method: 'addDraws' | 'addDrawsOnTop'): void {
    for (let i = 0; i < this.overlays.length; i++) {
      try {
        this.overlays[i][method]?.(this.#batcher);
      } catch (error) {
        this.content.faults.report(error);
      }
    }
  }
}
