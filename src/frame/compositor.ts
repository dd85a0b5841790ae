import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import { INDEX } from '../scene/scene-node';
import { Composition } from './composition';
import type { FrameRequest } from './frame-request';
import type { ColorTarget, FramePass } from './passes/frame-pass';
import type { FrameTexture } from './passes/frame-texture';
import { FullscreenPass } from './passes/fullscreen-pass';
import { outputShader, type OutputMode } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { KeptView, ViewList } from './view';
import { ViewRenderer } from './view-renderer';

const BLACK = [0, 0, 0, 1];
const TRANSPARENT = [0, 0, 0, 0];
const NONE: readonly never[] = [];

/** One view, and the pass that blends its light over the destination. */
class Layer {
  readonly renderer: ViewRenderer;
  /** Set by `setOutput`. */
  output!: FullscreenPass<'gain'>;
  readonly #gpu: Gpu;
  #mode: OutputMode | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.renderer = new ViewRenderer(gpu);
  }

  setOutput(light: FrameTexture, mode: OutputMode, gain: number): void {
    const { target } = this.renderer;
    if (mode !== this.#mode) {
      this.output?.release();
      this.output = new FullscreenPass(this.#gpu, 'output', outputShader(mode));
      this.#mode = mode;
    }
    const { data, offsets } = this.output.draw.settings;
    data[offsets.gain] = gain / target.lightScale;
    this.output.read(0, light).viewport = target.fillsDestination ? undefined : target.shown;
  }

  release(): void {
    this.renderer.release();
    this.output?.release();
  }
}

/** Draws a list of views, one over another, into one destination: the screen, a render target or a capture. */
export class Compositor {
  /** Its owner fills this in before `addPasses`. */
  readonly composition: Composition;
  readonly #gpu: Gpu;
  readonly #layers: TransientCache;
  /** The first `#outputCount` are the output passes of the latest frame. */
  readonly #outputs: FullscreenPass[] = [];
  #outputCount = 0;
  /** Takes their place in a frame that shows no view. */
  readonly #clear: FramePass = { kind: 'output', name: 'Clear', reads: NONE, record() {} };

  constructor(gpu: Gpu, request: FrameRequest) {
    this.composition = new Composition(request);
    this.#gpu = gpu;
    this.#layers = new TransientCache(gpu);
  }

  /**
   * Lists the passes of each view, and then the one that blends it over `destination`.
   * @param scale The destination's pixels for each unit of a viewport.
   */
  addPasses(passes: PassList, list: ViewList, destination: ColorTarget, scale: number): void {
    const { faults, output, gain, opaque: isOpaque } = this.composition;
    for (let i = 0; i < this.#outputCount; i++) this.#outputs[i].reads[0].recycle();
    this.#outputCount = 0;
    this.#clear.clearColor = isOpaque ? BLACK : TRANSPARENT;
    this.#layers.sweep();

    for (let i = 0; i < list.count; i++) {
      const view = list.views[i];
      const layer = this.#layers.get(Layer, i);
      const { renderer } = layer;
      if (!renderer.target.place(view, destination, scale)) continue;
      renderer.target.opaque = isOpaque && !this.#outputCount;
      this.#configure(renderer, view, view.scene === list.views[0].scene);
      try {
        layer.setOutput(renderer.addPasses(view, passes), output, gain);
        this.#addOutput(passes, layer.output, destination, this.#outputCount);
        this.#outputs[this.#outputCount++] = layer.output;
      } catch (error) {
        faults.report(error);
      }
    }
    if (!this.#outputCount) this.#addClear(passes, destination);
  }

  /** Has the views that were just listed keep their light until the next frame, for `addOutputsAgain`. */
  keepLight(): void {
    for (let i = 0; i < this.#outputCount; i++) this.#outputs[i].reads[0].keep();
  }

  /** Lists the output passes of the latest frame once more, for another destination of the same size. */
  addOutputsAgain(passes: PassList, destination: ColorTarget): void {
    for (let i = 0; i < this.#outputCount; i++) this.#addOutput(passes, this.#outputs[i], destination, i);
    if (!this.#outputCount) this.#addClear(passes, destination);
  }

  release(): void {
    this.#layers.release();
    this.#outputCount = this.#outputs.length = 0;
  }

  #addOutput(passes: PassList, output: FullscreenPass, destination: ColorTarget, index: number): void {
    output.clearColor = index ? undefined : this.#clear.clearColor;
    passes.add(output.write(destination));
  }

  #addClear(passes: PassList, destination: ColorTarget): void {
    this.#clear.color = destination;
    passes.add(this.#clear);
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
    content.tier = request.colorTier;
    content.faults = composition.faults;
    content.preparing = composition.preparing;
    renderer.allowsFragmentDepth = composition.allowsFragmentDepth;
    renderer.overlays = hasCalls ? request.overlays : NONE;
    renderer.effects = composition.effects;
  }
}
