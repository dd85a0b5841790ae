import { DiptychError } from '../backend/error';
import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';
import type { Camera } from '../scene/camera';
import { Batcher } from './batching/batcher';
import { clearDepthFor, COARSE_DEPTH_RANGE, hardwareDepthMode, type DepthMode } from './depth';
import { depthFormatFor } from './depth-format';
import type { Effect } from './effect';
import { ViewLighting } from './lighting/view-lighting';
import type { Overlay } from './overlay';
import type { GlassView } from './parts/view-part';
import { ViewParts } from './parts/view-parts';
import type { FramePass } from './passes/frame-pass';
import type { FrameTexture } from './passes/frame-texture';
import type { PassList } from './passes/pass-list';
import { sceneReach } from './scene-reach';
import type { KeptView } from './view';
import { ViewAttachments } from './view-attachments';
import type { ViewContent } from './view-content';
import type { ViewPicture } from './view-picture';
import { ViewTarget } from './view-target';

/** Draws the light of one view. Its owner fills in the public fields before each frame. */
export class ViewRenderer implements GlassView {
  readonly target = new ViewTarget();
  readonly content = {} as ViewContent;
  overlays: readonly Overlay[] = [];
  effects: readonly Effect[] = [];
  /** Whether the view may write depth from the fragment shader, if it reaches far enough to need that. */
  allowsFragmentDepth = true;
  /** Whether it, or a view that shares its depth, may draw caps. */
  needsStencil = false;
  /** The view whose depth it goes on with. */
  earlier: ViewRenderer | undefined;
  overviewLevel = 0;
  isOverview = false;
  readonly attachments: ViewAttachments;
  readonly picture: ViewPicture;
  readonly #gpu: Gpu;
  readonly #batcher: Batcher;
  readonly #parts: ViewParts;
  readonly #lighting: ViewLighting;
  /** The frame's textures that its materials sample. */
  readonly #reads: FrameTexture[] = [];
  readonly #opaque = this.#pass('opaque', 'Opaque', (draws) => this.#recordOpaque(draws));
  readonly #blended = this.#pass('blended', 'Blended', (draws) => this.#recordBlended(draws));

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#batcher = new Batcher(gpu, 'color');
    this.#batcher.parts = this.#parts = new ViewParts(gpu, this.#batcher.view, this.content, this.target);
    this.#lighting = new ViewLighting(this.#parts);
    const { light, toneMask, clearColor, clearToneMask } = (this.attachments = new ViewAttachments(gpu, this.target));
    this.picture = { light, toneMask, extras: this.#parts.extras };
    Object.assign(this.#opaque, { clearColor, clearToneMask });
  }

  /** One view's part of a frame. Draws are batched later, as the list records each pass that is needed. */
  addPasses({ scene, camera, clearsColor }: KeptView, passes: PassList): void {
    const { content, attachments, earlier } = this;
    const parts = this.#parts;

    // Update, and cull.
    content.calls?.updateBins();
    this.#lookThrough(camera);
    content.lens = this.#batcher.view;
    content.choseLevels = false;
    this.#batcher.cull(content);
    parts.depthFormat = depthFormatFor(this.needsStencil, this.#gpu.limits);
    parts.depthMode = earlier ? this.#depthModeOf(earlier) : this.#chooseDepthMode();

    // List the passes whose results materials read: shadows, and depth and normals.
    parts.begin(scene, passes);
    this.#lighting.update(this.overlays, this.effects);
    this.#provideInputs();

    // List the view's own: opaque, all that lies behind the nearest glass with copies of it, and then the rest.
    attachments.describe(parts.depthFormat, earlier?.attachments);
    attachments.fillBackground(clearsColor ? scene.background : undefined);
    this.#opaque.clearDepth = earlier ? undefined : clearDepthFor(parts.depthMode);
    passes.add(attachments.attach(this.#opaque, false));
    this.#batcher.blended.glass = parts.addCopies(this);
    passes.add(attachments.attach(this.#blended, true));
  }

  /** Whether its latest frame had any transmissive surface. */
  get hasGlass(): boolean {
    return !!this.#batcher.blended.glass;
  }

  createBlendedPass(round: number): FramePass {
    return this.#pass('blended', 'Behind glass', (draws) => this.#batcher.addBehindGlass(draws, round));
  }

  release(): void {
    for (const part of [this.#batcher, this.#lighting, this.#parts, this.attachments]) part.release();
  }

  #pass(kind: FramePass['kind'], name: string, record: FramePass['record']): FramePass {
    return { kind, name, reads: this.#reads, record };
  }

  #lookThrough(camera: Camera): void {
    const { view } = this.#batcher;
    const { target } = this;
    view.lookThrough(camera, target.full.width / target.full.height);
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
    if (mode !== 'forward' && this.#parts.depthFormat === 'depth24plus-stencil8') return 'reversed-coarse';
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

  #depthModeOf(earlier: ViewRenderer): DepthMode {
    if (earlier.#batcher.view.isParallel === this.#batcher.view.isParallel) return earlier.#parts.depthMode;
    const cause = 'A view keeps the depth of the one before it, but only one of their cameras is parallel.';
    throw new DiptychError('invalid-value', `${cause} Give both the same kind, or clear the depth.`);
  }

  #provideInputs(): void {
    const parts = this.#parts;
    this.#batcher.forEachState(parts.provideFor);
    for (let i = 0; i < this.overlays.length; i++) this.overlays[i].forEachState?.(parts.provideFor);
    parts.listReads(this.#reads, this.#lighting.listReads(this.#reads));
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
