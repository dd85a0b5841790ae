import { DiptychError } from '../backend/error';
import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import { INDEX } from '../scene/scene-node';
import { Composition } from './composition';
import type { FrameRequest } from './frame-request';
import { TRANSPARENT, type ColorTarget, type FramePass } from './passes/frame-pass';
import { FrameTexture } from './passes/frame-texture';
import { FullscreenPass } from './passes/fullscreen-pass';
import { ENCODE_SHADER } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { KeptView, ViewList } from './view';
import { ViewLayer } from './view-layer';
import type { ViewRenderer } from './view-renderer';

const BLACK = [0, 0, 0, 1];
const NONE: readonly never[] = [];

/** A canvas blends in sRGB. Views that show through each other are therefore blended here first, in linear light. */
class LinearStack {
  readonly texture: FrameTexture;
  readonly encode: FullscreenPass;

  constructor(gpu: Gpu) {
    this.texture = new FrameTexture(gpu, 'Views');
    this.encode = new FullscreenPass(gpu, 'output', ENCODE_SHADER).read(0, this.texture);
  }

  release(): void {
    this.texture.release();
    this.encode.release();
  }
}

/** Draws a list of views, one over another, into one destination: the screen, a render target or a capture. */
export class Compositor {
  /** Its owner fills this in before `addPasses`. */
  readonly composition: Composition;
  readonly #gpu: Gpu;
  readonly #cache: TransientCache;
  /** For each view of the latest frame, its layer if any of it shows. */
  readonly #layers: (ViewLayer | undefined)[] = [];
  /** The first `#outputCount` are the passes of the latest frame that drew to the destination. */
  readonly #outputs: FullscreenPass[] = [];
  #outputCount = 0;
  /** Takes their place in a frame that shows no view. */
  readonly #clear: FramePass = { kind: 'output', name: 'Clear', reads: NONE, record() {} };

  constructor(gpu: Gpu, request: FrameRequest) {
    this.composition = new Composition(request);
    this.#gpu = gpu;
    this.#cache = new TransientCache(gpu);
  }

  /** The first view of the latest frame, if it was drawn. */
  get firstView(): ViewRenderer | undefined {
    return this.#outputCount ? this.#layers[0]?.renderer : undefined;
  }

  /**
   * Lists the passes of each view, and then the one that blends it over `destination`.
   * @param scale The destination's pixels for each unit of a viewport.
   */
  addPasses(passes: PassList, list: ViewList, destination: ColorTarget, scale: number): void {
    const { composition } = this;
    this.#forEachInput(recycle);
    this.#outputCount = 0;
    this.#clear.clearColor = composition.opaque ? BLACK : TRANSPARENT;
    this.#cache.sweep();

    const stack = this.#place(list, destination, scale) ? this.#cache.get(LinearStack) : undefined;
    const target = stack?.texture.describe('rgba8unorm-srgb', destination.width, destination.height) ?? destination;
    const encoding = stack ? 'linear' : composition.encoding;
    const needsStencil = updateScenes(list);
    let earlier: ViewRenderer | undefined;
    for (let i = 0; i < list.count; i++) {
      const view = list.views[i];
      const layer = this.#layers[i];
      if (!layer) continue;
      const { renderer } = layer;
      this.#configure(renderer, view, view.scene === list.views[0].scene);
      renderer.needsStencil = needsStencil;
      try {
        renderer.earlier = view.clearsDepth ? undefined : checkSharesDepth(earlier, renderer);
        this.#addOutput(passes, layer.addPasses(passes, view, composition, encoding), target);
        earlier = renderer;
      } catch (error) {
        composition.faults.report(error);
      }
    }

    if (!this.#outputCount) return this.#addClear(passes, destination);
    if (!stack) return;
    this.#outputCount = 0;
    this.#addOutput(passes, stack.encode, destination);
  }

  /** Has the views that were just listed keep their light until the next frame, for `addOutputsAgain`. */
  keepLight(): void {
    this.#forEachInput(keep);
  }

  /** Lists the output passes of the latest frame once more, for another destination of the same size. */
  addOutputsAgain(passes: PassList, destination: ColorTarget): void {
    for (let i = 0; i < this.#outputCount; i++) passes.add(this.#outputs[i].write(destination));
    if (!this.#outputCount) this.#addClear(passes, destination);
  }

  release(): void {
    this.#cache.release();
    this.#outputCount = this.#outputs.length = this.#layers.length = 0;
  }

  /** Places each view in the destination, and says whether any is an overlay. */
  #place(list: ViewList, destination: ColorTarget, scale: number): boolean {
    const { opaque, encoding } = this.composition;
    const layers = this.#layers;
    let hasOverlay = false;
    layers.length = list.count;
    for (let i = 0; i < list.count; i++) {
      const view = list.views[i];
      const layer = this.#cache.get(ViewLayer, i);
      const { target } = layer.renderer;
      layers[i] = target.place(view, destination, scale) ? layer : undefined;
      if (!layers[i]) continue;

      const isSeeThrough = !view.clearsColor || (view.scene.background?.[3] ?? 0) < 1;
      let showsOthers = false;
      for (let k = 0; isSeeThrough && !showsOthers && k < i; k++) {
        showsOthers = !!layers[k]?.renderer.target.overlaps(target);
      }
      target.opaque = opaque && !showsOthers;
      // A render target blends in linear light by itself.
      target.isOverlay = showsOthers && encoding === 'srgb';
      hasOverlay ||= target.isOverlay;
    }
    return hasOverlay;
  }

  #addOutput(passes: PassList, output: FullscreenPass, destination: ColorTarget): void {
    output.clearColor = this.#outputCount ? undefined : this.#clear.clearColor;
    passes.add(output.write(destination));
    this.#outputs[this.#outputCount++] = output;
  }

  #addClear(passes: PassList, destination: ColorTarget): void {
    this.#clear.color = destination;
    passes.add(this.#clear);
  }

  #forEachInput(visit: (texture: FrameTexture) => void): void {
    for (let i = 0; i < this.#outputCount; i++) this.#outputs[i].reads.forEach(visit);
  }

  #configure(renderer: ViewRenderer, view: KeptView, isMain: boolean): void {
    const { composition } = this;
    const { request } = composition;
    const { content } = renderer;
    const hasCalls = composition.hasCalls && isMain;
    composition.describeLight(this.#gpu, renderer.target);
    content.index = view.scene[INDEX];
    content.calls = hasCalls ? request.meshCalls : undefined;
    content.layers = view.layers;
    content.material = view.material;
    content.tier = request.colorTier;
    content.faults = composition.faults;
    content.isOnScreen = composition.hasCalls;
    content.preparing = composition.preparing;
    renderer.overlays = hasCalls ? request.overlays : NONE;
    renderer.effects = composition.effects;
    renderer.allowsFragmentDepth = composition.allowsFragmentDepth;
  }
}

/** Brings each view's scene up to date, and says whether any has caps. */
function updateScenes({ views, count }: ViewList): boolean {
  let hasCaps = false;
  for (let i = 0; i < count; i++) {
    const index = views[i].scene[INDEX];
    if (!i || views[i].scene !== views[i - 1].scene) index.update();
    hasCaps ||= index.cappedPlanes > 0;
  }
  return hasCaps;
}

function checkSharesDepth(earlier: ViewRenderer | undefined, { target }: ViewRenderer): ViewRenderer {
  if (earlier?.target.coincides(target)) return earlier;
  const cause = 'A view keeps the depth of the one before it, but follows none with the same viewport and target.';
  throw new DiptychError('invalid-value', `${cause} Put it right after one, or clear the depth.`);
}

function keep(texture: FrameTexture): void {
  texture.keep();
}

function recycle(texture: FrameTexture): void {
  texture.recycle();
}
