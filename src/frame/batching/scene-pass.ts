import type { DepthFormat, TextureFormat } from '../../backend/resources';
import { memoize } from '../../base/memoize';
import { Bindings } from '../../gpu/bindings';
import type { DrawList } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import type { Step } from '../../shading/program';
import { clearDepthFor, type DepthMode } from '../depth';
import { TRANSPARENT, type FramePass } from '../passes/frame-pass';
import type { FrameTexture } from '../passes/frame-texture';
import type { ViewContent } from '../view-content';
import { VIEW_SLOT, type ViewUniforms } from '../view-uniforms';
import { Batcher } from './batcher';
import type { PassSetup } from './pass-setup';

type Kind = Exclude<PassSetup['kind'], 'color'>;

const SLOTS = [VIEW_SLOT];

const setupFor = memoize(
  (
    kind: Kind,
    output: Step | undefined,
    colorFormat: TextureFormat | undefined,
    samples: 1 | 4,
    depthFormat: DepthFormat,
    depthMode: DepthMode,
    isMirrored: boolean,
  ): PassSetup => {
    const steps = { lighting: [], finishing: output ? [output] : [] };
    return { kind, colorFormat, samples, depthFormat, depthMode, isMirrored, slots: SLOTS, ...steps };
  },
);

/**
 * Draws a scene's meshes with no lighting, as a shadow map does. Aim and update its `view`, give it attachments, and
 * then call `cull`.
 */
export class ScenePass implements FramePass {
  readonly kind: 'shadow' | 'geometry';
  readonly name: string;
  readonly reads = [];
  readonly view: ViewUniforms;
  readonly clearColor = TRANSPARENT;
  color: FrameTexture | undefined;
  resolve: FrameTexture | undefined;
  depth!: FrameTexture;
  depthLayer = 0;
  /** These two are set by `cull`. */
  clearDepth = 1;
  setup!: PassSetup;
  readonly #draws: Kind;
  readonly #output: Step | undefined;
  readonly #batcher: Batcher;
  readonly #bindings: Bindings;

  /** `output` writes `color`, in a pass that has that attachment. */
  constructor(gpu: Gpu, name: string, draws: Kind, output?: Step) {
    this.kind = draws === 'shadow' ? 'shadow' : 'geometry';
    this.name = name;
    this.#draws = draws;
    this.#output = output;
    this.#batcher = new Batcher(gpu, draws);
    this.#bindings = new Bindings(gpu, name, SLOTS);
    this.view = this.#batcher.view;
  }

  cull(content: ViewContent, depthMode: DepthMode): void {
    const { setup, view, depth: { format, samples } } = this;
    const isSame = setup?.depthMode === depthMode && setup.depthFormat === format && setup.samples === samples;
    if (!isSame || setup.isMirrored !== view.isMirrored) {
      const attachments = [this.color?.format, samples, format as DepthFormat] as const;
      this.setup = setupFor(this.#draws, this.#output, ...attachments, depthMode, view.isMirrored);
    }
    this.clearDepth = clearDepthFor(depthMode);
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
