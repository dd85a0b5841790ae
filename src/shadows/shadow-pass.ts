import { Batcher } from '../frame/batching/batcher';
import type { PassSetup } from '../frame/batching/pass-setup';
import { clearDepthFor, type DepthMode } from '../frame/depth';
import type { FramePass } from '../frame/passes/frame-pass';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { ViewContent } from '../frame/view-content';
import { VIEW_SLOT, type ViewUniforms } from '../frame/view-uniforms';
import { Bindings } from '../gpu/bindings';
import type { DrawList } from '../gpu/draw-list';
import type { Gpu } from '../gpu/gpu';

const SLOTS = [VIEW_SLOT];

const setupFor = (depthMode: DepthMode): PassSetup => {
  return { kind: 'shadow', samples: 1, depthMode, slots: SLOTS, lighting: [], finishing: [] };
};
const PARALLEL = setupFor('forward');
/** A local light's near plane all but touches it, which only a reversed float has the precision for. */
const LOCAL = setupFor('reversed');
const LOCAL_WITHOUT_CLIP_CONTROL = setupFor('fragment');

/** Draws the depth of a scene's casters into one layer of a texture. Aim its `view`, and then call `cull`. */
export class ShadowPass implements FramePass {
  readonly kind = 'shadow';
  readonly name = 'Shadow';
  readonly reads = [];
  setup = PARALLEL;
  clearDepth = 1;
  depth: FrameTexture | undefined;
  depthLayer = 0;
  readonly view: ViewUniforms;
  /** The width of a texel in the world: anywhere for a parallel projection, and otherwise at a depth of 1. */
  texel = 0;
  /** For a cascade, the camera depths over which it fades into the next. */
  fadeStart = 0;
  fadeEnd = 0;
  readonly #batcher: Batcher;
  readonly #bindings: Bindings;

  constructor(gpu: Gpu) {
    this.#batcher = new Batcher(gpu, 'shadow');
    this.#bindings = new Bindings(gpu, 'Shadow', SLOTS);
    this.view = this.#batcher.view;
  }

  cull(content: ViewContent, maps: FrameTexture, layer: number): void {
    this.depth = maps;
    this.depthLayer = layer;
    this.view.width = maps.width;
    this.view.height = maps.height;
    this.view.update();
    const local = this.#batcher.gpu.limits.zeroToOneDepth ? LOCAL : LOCAL_WITHOUT_CLIP_CONTROL;
    this.setup = this.view.isParallel ? PARALLEL : local;
    this.clearDepth = clearDepthFor(this.setup.depthMode);
    this.#batcher.cull(content);
  }

  record(draws: DrawList): void {
    this.#bindings.setBuffer(0, this.view.upload(this.setup.depthMode));
    this.#batcher.addOpaque(draws, this.setup, this.#bindings);
  }

  release(): void {
    this.#batcher.release();
    this.#bindings.release();
  }
}
