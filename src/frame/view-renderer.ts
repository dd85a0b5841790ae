import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import type { Camera } from '../scene/camera';
import type { Scene } from '../scene/scene';
import { maskOf, TONE_MASK_FORMAT } from '../shading/tone-mask';
import { backdropKindOf } from './backdrop';
import { Batcher } from './batching/batcher';
import { DEPTH_FORMAT } from './batching/pass-setup';
import { clearDepthFor, COARSE_DEPTH_RANGE, hardwareDepthMode, type DepthMode } from './depth';
import type { ViewPicture } from './effect-chain';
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
export class ViewRenderer implements ViewPicture {
  readonly target = new ViewTarget();
  readonly content = {} as ViewContent;
  overlays: readonly Overlay[] = [];
  /** Whether the view may write depth from the fragment shader, if it reaches far enough to need that. */
  allowsFragmentDepth = true;
  /** These hold the view's premultiplied linear light, and its tone mask, once its passes have run. */
  readonly light: FrameTexture;
  readonly toneMask: FrameTexture;
  /** The premultiplied colour of the latest frame's background. */
  readonly background = new Float32Array(3);
  readonly #gpu: Gpu;
  readonly #batcher: Batcher;
  readonly #lighting: ViewLighting;
  readonly #backdrops: TransientCache;
  readonly #lightSamples: FrameTexture;
  readonly #maskSamples: FrameTexture;
  readonly #depth: FrameTexture;
  readonly #clearColor = new Float32Array(4);
  readonly #clearToneMask = new Float32Array(4);
  readonly #opaque: FramePass = {
    kind: 'opaque',
    name: 'Opaque',
    reads: [],
    clearColor: this.#clearColor,
    clearToneMask: this.#clearToneMask,
    record: (draws) => this.#recordOpaque(draws),
  };
  readonly #behindGlass: FramePass = {
    kind: 'blended',
    name: 'Blended behind glass',
    reads: [],
    record: (draws) => this.#batcher.addBehindGlass(draws),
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
    this.#backdrops = new TransientCache(gpu);
    this.light = new FrameTexture(gpu, 'Light');
    this.toneMask = new FrameTexture(gpu, 'Tone mask');
    this.#lightSamples = new FrameTexture(gpu, 'Light samples');
    this.#maskSamples = new FrameTexture(gpu, 'Tone mask samples');
    this.#depth = new FrameTexture(gpu, 'Depth');
  }

  /** One view's part of a frame. Draws are batched later, as the list records each pass that is needed. */
  addPasses({ scene, camera }: KeptView, passes: PassList): void {
    const { content } = this;

    // Update.
    content.index.update();
    content.calls?.updateBins();
    this.#lookThrough(camera);

    // Cull.
    this.#batcher.cull(content);
    this.#lighting.overlays = this.overlays;
    this.#lighting.update(scene, content, this.target, this.#chooseDepthMode());

    // List the passes: shadows, opaque, the backdrop of any glass, and then that glass with all that is blended.
    this.#describeAttachments();
    this.#fillBackground(scene);
    this.#lighting.addPasses(passes);
    passes.add(this.#opaque);
    this.#addBackdrop(passes);
    passes.add(this.#blended);
  }

  release(): void {
    const textures = [this.light, this.toneMask, this.#lightSamples, this.#maskSamples, this.#depth];
    for (const part of [this.#batcher, this.#lighting, this.#backdrops, ...textures]) part.release();
  }

  #lookThrough(camera: Camera): void {
    const { view } = this.#batcher;
    const { target } = this;
    camera.viewMatrix(view.worldToView);
    // A camera only writes numbers into the array, so it fills doubles as well as floats.
    view.projection.set(camera.projectionMatrix(target.full.width / target.full.height, view.projection as never));
    view.corner[0] = target.shown.x - target.full.x;
    view.corner[1] = target.shown.y - target.full.y;
    view.width = target.shown.width;
    view.height = target.shown.height;
    view.pixelRatio = target.pixelRatio;
    view.lightScale = target.lightScale;
    view.displayScale = target.displayScale;
    view.glowCover = target.isOverlay ? 0 : 1;
    view.update(target);
  }

  #chooseDepthMode(): DepthMode {
    const { view } = this.#batcher;
    const mode = hardwareDepthMode(view.isParallel, this.#gpu.limits);
    const coarseReach = COARSE_DEPTH_RANGE * view.near;
    if (mode !== 'reversed-coarse' || view.far <= coarseReach || !this.allowsFragmentDepth) return mode;
    const { overlays } = this;
    const { preparing, index } = this.content;
    let farthest = preparing ? sceneReach(index, view.eye) : this.#batcher.farthestDepth();
    for (let i = 0; i < overlays.length; i++) {
      farthest = Math.max(farthest, overlays[i].farthestDepth?.(view) ?? 0);
    }
    return farthest > coarseReach ? 'fragment' : mode;
  }

  #describeAttachments(): void {
    const { format, samples, hasToneMask, shown: { width, height } } = this.target;
    const opaque = this.#opaque;
    const blended = this.#blended;
    const resolves = samples > 1;
    const light = this.light.describe(format, width, height);
    const mask = hasToneMask ? this.toneMask.describe(TONE_MASK_FORMAT, width, height) : undefined;

    opaque.color = blended.color = resolves ? this.#lightSamples.describe(format, width, height, samples) : light;
    opaque.toneMask = mask && resolves ? this.#maskSamples.describe(TONE_MASK_FORMAT, width, height, samples) : mask;
    blended.toneMask = opaque.toneMask;
    opaque.depth = blended.depth = this.#depth.describe(DEPTH_FORMAT, width, height, samples);
    opaque.reads = blended.reads = this.#lighting.reads;
    opaque.clearDepth = clearDepthFor(this.#lighting.setup.depthMode);
    blended.resolve = resolves ? light : undefined;
    blended.resolveToneMask = resolves ? mask : undefined;
  }

  #fillBackground({ background: color }: Scene): void {
    const { background, target } = this;
    const alpha = color?.[3] ?? 0;
    for (let i = 0; i < 3; i++) {
      background[i] = Math.max(color?.[i] ?? 0, 0) * alpha;
      this.#clearColor[i] = background[i] * target.displayScale;
    }
    this.#clearColor[3] = target.opaque ? 1 : alpha;
    maskOf(background, this.#clearToneMask);
  }

  #addBackdrop(passes: PassList): void {
    let { transmissive } = this.#batcher;
    for (let i = 0; i < this.overlays.length; i++) transmissive ??= this.overlays[i].transmissive;
    this.#backdrops.sweep();
    const backdrop = transmissive && this.#backdrops.get(backdropKindOf(transmissive));
    this.#batcher.backdrop = backdrop?.bindings;
    if (!backdrop) return;

    const from = this.#blended;
    const behind = this.#behindGlass;
    behind.color = from.color;
    behind.toneMask = from.toneMask;
    behind.depth = from.depth;
    behind.reads = from.reads;
    behind.resolve = from.resolve;
    behind.resolveToneMask = from.resolveToneMask;
    passes.add(behind);
    backdrop.addPasses(passes, this, this.target, this.#clearColor[3] === 1);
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
    const { overlays } = this;
    for (let i = 0; i < overlays.length; i++) {
      try {
        overlays[i][method]?.(this.#batcher);
      } catch (error) {
        this.content.faults.report(error);
      }
    }
  }
}
