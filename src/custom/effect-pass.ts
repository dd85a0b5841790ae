import type { EffectContext } from '../frame/effect';
import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { Gpu } from '../gpu/gpu';
import type { ShaderInstance } from '../gpu/shader-instance';
import { SMOOTH } from '../gpu/smooth-sampler';
import { copyTexture } from '../gpu/texture-copy';
import { TONE_MASK_FORMAT } from '../shading/tone-mask';
import { SAMPLER } from '../textures/keys';

/** The inputs of every effect. Any more are named after the view's `extras` that they read. */
export const OWN_INPUTS = ['light', 'mask'];

/** One use of a custom effect in one view. */
export class EffectPass {
  readonly #gpu: Gpu;
  readonly #output: FrameTexture;
  readonly #toneMask: FrameTexture;
  #pass: FullscreenPass | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#output = new FrameTexture(gpu, 'Effect');
    this.#toneMask = new FrameTexture(gpu, 'Effect mask');
  }

  add(passes: PassList, input: FrameTexture, instance: ShaderInstance, context: EffectContext): FrameTexture {
    const { shader, values, textures } = instance;
    const pass = (this.#pass ??= new FullscreenPass(this.#gpu, 'effect', shader));
    const { data, offsets } = pass.draw.settings;
    data.set(values);
    data[offsets.lightScale] = context.lightScale;
    for (let i = 0; i < textures.length; i++) {
      pass.draw.bind(shader.inputs! + i, copyTexture(this.#gpu, textures[i], 'straight'), textures[i][SAMPLER]);
    }
    const { format, width, height } = input;
    pass.toneMask = this.#toneMask.describe(TONE_MASK_FORMAT, width, height);
    pass.read(0, input, SMOOTH).read(1, context.toneMask, SMOOTH);
    for (let i = OWN_INPUTS.length; i < shader.inputs!; i++) {
      pass.read(i, context.extras.get(shader.textures[i].name)!, SMOOTH);
    }
    passes.add(pass.write(this.#output.describe(format, width, height)));
    context.toneMask = this.#toneMask;
    return this.#output;
  }

  release(): void {
    this.#pass?.release();
    this.#output.release();
    this.#toneMask.release();
  }
}
