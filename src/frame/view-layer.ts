import type { Gpu } from '../gpu/gpu';
import { TransientCache } from '../gpu/transient-cache';
import type { Composition } from './composition';
import { EffectChain } from './effect-chain';
import { FullscreenPass } from './passes/fullscreen-pass';
import { outputShader, type Encoding, type Masking, type OutputField } from './passes/output-shader';
import type { PassList } from './passes/pass-list';
import type { KeptView } from './view';
import { ViewRenderer } from './view-renderer';

/** One view of a list: its own passes, its effects, and the pass that blends the result over the destination. */
export class ViewLayer {
  readonly renderer: ViewRenderer;
  readonly #gpu: Gpu;
  readonly #effects: TransientCache;
  #output: FullscreenPass<OutputField> | undefined;
  /** What that pass's shader was chosen for. Looking a shader up allocates. */
  readonly #chosenFor: Parameters<typeof outputShader> = ['none', 'srgb', 'none', false];

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#effects = new TransientCache(gpu);
    this.renderer = new ViewRenderer(gpu);
  }

  /** Lists all but the last pass, which it returns for the caller to aim. */
  addPasses(passes: PassList, view: KeptView, composition: Composition, encoding: Encoding): FullscreenPass {
    const { effects, runsEffects, faults, gain } = composition;
    const { renderer } = this;
    const { target } = renderer;
    let { picture } = renderer;
    renderer.addPasses(view, passes);
    this.#effects.sweep();
    if (runsEffects) picture = this.#effects.get(EffectChain).addPasses(passes, effects, picture, target, faults);

    const masking = !target.hasToneMask ? 'none' : runsEffects ? 'limited' : 'unlimited';
    const output = this.#outputFor(composition, encoding, masking).read(0, picture.light);
    if (target.hasToneMask) output.read(1, picture.toneMask);
    const { data, offsets } = output.draw.settings;
    data[offsets.gain] = gain / target.displayScale;
    data.set(renderer.attachments.background, offsets.background);
    output.viewport = target.fillsDestination ? undefined : target.shown;
    return output;
  }

  release(): void {
    for (const part of [this.renderer, this.#effects, this.#output]) part?.release();
  }

  #outputFor({ toneMapping }: Composition, encoding: Encoding, masking: Masking): FullscreenPass<OutputField> {
    const { isOverlay } = this.renderer.target;
    const chosen = this.#chosenFor;
    const isSame = toneMapping === chosen[0] && encoding === chosen[1] && masking === chosen[2];
    if (this.#output && isSame && isOverlay === chosen[3]) return this.#output;
    this.#output?.release();
    Object.assign(chosen, [toneMapping, encoding, masking, isOverlay]);
    return (this.#output = new FullscreenPass(this.#gpu, 'output', outputShader(...chosen)));
  }
}
