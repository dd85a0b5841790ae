import copyGlsl from '../../../shaders-glsl/backdrop/copy.glsl';
import sampleGlsl from '../../../shaders-glsl/backdrop/sample.glsl';
import copyWgsl from '../../../shaders-wgsl/backdrop/copy.wgsl';
import sampleWgsl from '../../../shaders-wgsl/backdrop/sample.wgsl';
import type { Bindings } from '../../gpu/bindings';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import type { Gpu } from '../../gpu/gpu';
import { SMOOTH } from '../../gpu/smooth-sampler';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import type { MaterialInput } from '../../shading/material-shader';
import { textureSlot, uniformSlot } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import { READ_TONE_MASK } from '../../shading/tone-mask';
import type { GlassSorter } from '../batching/blend-list';
import type { FramePass } from '../passes/frame-pass';
import { FrameTexture } from '../passes/frame-texture';
import { FullscreenPass } from '../passes/fullscreen-pass';
import { COPY_SHADER } from '../passes/output-shader';
import type { PassList } from '../passes/pass-list';
import { GlassLayers, MAX_GLASS_LAYERS } from './glass-layers';
import { MippedCopy } from './mipped-copy';
import type { GlassView, PartContext, ViewInput } from './view-part';

const BACKDROP = defineStruct('Backdrop', { isOpaque: 'float', overviewLevel: 'float' });

const COPY_VIEW: FullscreenShader<'displayScale' | 'isOpaque' | 'hasToneMask'> = {
  label: 'Backdrop',
  settings: defineStruct('CopyBackdrop', { displayScale: 'float', isOpaque: 'float', hasToneMask: 'float' }),
  textures: [textureSlot('light', 'float'), textureSlot('mask', 'float')],
  inputs: 2,
  steps: [{ call: 'copyBackdrop', wgsl: copyWgsl, glsl: copyGlsl, uses: [READ_TONE_MASK] }],
};

/** The passes that lead up to one layer of glass. */
interface Round {
  /** Draws all that lies behind the layer and isn't drawn yet. */
  readonly draw: FramePass;
  readonly isNeeded: (() => boolean) | undefined;
  /** In a capture with tiles: the whole view behind the layer, and the passes that write and read that. */
  overview?: { readonly kept: FrameTexture; readonly keep: FullscreenPass; readonly restore: FullscreenPass };
}

/**
 * A copy of all that lies behind a layer of glass, with mipmaps for rough glass to read. It holds stored light. Its
 * alpha is that light's coverage; or where the view is opaque, the brightness of its display colour. A tile of a
 * capture has a second one, the overview, which is the whole picture at a lower resolution.
 */
class Backdrop implements ViewInput {
  readonly #gpu: Gpu;
  readonly #uniforms: UniformBuffer<keyof typeof BACKDROP.fields>;
  readonly #layers = new GlassLayers();
  readonly #copy: FullscreenPass;
  readonly #own: MippedCopy;
  readonly #overview: MippedCopy;
  #rounds: Round[] | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#uniforms = new UniformBuffer(gpu, BACKDROP);
    this.#copy = new FullscreenPass(gpu, 'copy', COPY_VIEW);
    this.#own = new MippedCopy(gpu);
    this.#overview = new MippedCopy(gpu);
  }

  addCopies(passes: PassList, view: GlassView, context: PartContext): GlassSorter {
    const { attachments, isOverview } = view;
    const rounds = (this.#rounds ??= this.#createRounds(view));
    const overviewLevel = isOverview ? 0 : view.overviewLevel;
    this.#uniforms.set('isOpaque', +(attachments.clearColor[3] === 1));
    this.#uniforms.set('overviewLevel', overviewLevel);
    this.#uniforms.upload();

    readView(this.#copy, view).write(this.#own.fit(attachments.light));
    for (let i = 0; i < rounds.length; i++) {
      const { draw, isNeeded } = rounds[i];
      passes.add(attachments.attach(draw, true), isNeeded);
      passes.add(this.#copy, isNeeded);
      this.#own.addShrinks(passes, isNeeded);
      if (isOverview) this.#keepOverview(passes, rounds[i], view);
      if (overviewLevel) this.#restoreOverview(passes, rounds[i]);
    }
    return this.#layers.begin(context.view);
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.handle);
    bindings.setTexture(first + 1, this.#own.texture!, SMOOTH);
    bindings.setTexture(first + 2, this.#overview.texture ?? this.#own.texture!, SMOOTH);
  }

  release(): void {
    const overviews = this.#rounds?.flatMap(({ overview }) => Object.values(overview ?? {})) ?? [];
    for (const part of [this.#uniforms, this.#copy, this.#own, this.#overview, ...overviews]) part.release();
  }

  /**
   * How many layers there are is known only once the opaque pass has gathered the glass. So there is a round for each
   * that there may be, from the deepest, and the first has the list sorted.
   */
  #createRounds(view: GlassView): Round[] {
    const layers = this.#layers;
    return Array.from({ length: MAX_GLASS_LAYERS }, (_, round) => ({
      draw: view.createBlendedPass(round),
      isNeeded: round ? (): boolean => round < layers.count : undefined,
    }));
  }

  #keepOverview(passes: PassList, round: Round, view: GlassView): void {
    const gpu = this.#gpu;
    const { format, width, height } = view.attachments.light;
    const kept = new FrameTexture(gpu, 'Overview').describe(format, width, height);
    const keep = new FullscreenPass(gpu, 'copy', COPY_VIEW);
    round.overview = { kept, keep, restore: new FullscreenPass(gpu, 'copy', COPY_SHADER).read(0, kept) };
    kept.keep();
    passes.add(readView(keep, view).write(kept), round.isNeeded);
  }

  #restoreOverview(passes: PassList, { overview, isNeeded }: Round): void {
    passes.add(overview!.restore.write(this.#overview.fit(overview!.kept)), isNeeded);
    this.#overview.addShrinks(passes, isNeeded);
  }
}

function readView(copy: FullscreenPass, { target, attachments }: GlassView): FullscreenPass {
  const { light, toneMask, clearColor } = attachments;
  const { settings } = copy.draw;
  settings.set('displayScale', target.displayScale);
  settings.set('isOpaque', +(clearColor[3] === 1));
  settings.set('hasToneMask', +target.hasToneMask);
  return copy.read(0, light).read(1, target.hasToneMask ? toneMask : light);
}

/** Its declarations have `sampleBackdrop`. */
export const BACKDROP_INPUT: MaterialInput = {
  slots: [uniformSlot('backdrop', BACKDROP), textureSlot('backdropMap'), textureSlot('overviewMap')],
  Kind: Backdrop,
  declarations: { wgsl: sampleWgsl, glsl: sampleGlsl },
};
