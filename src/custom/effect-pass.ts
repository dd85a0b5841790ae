import { FrameTexture } from '../frame/passes/frame-texture';
import { FullscreenPass } from '../frame/passes/fullscreen-pass';
import type { PassList } from '../frame/passes/pass-list';
import type { Gpu } from '../gpu/gpu';
import type { ShaderInstance } from '../gpu/shader-instance';
import { SMOOTH } from '../gpu/smooth-sampler';
import { copyTexture } from '../gpu/texture-copy';
import { SAMPLER } from '../textures/keys';

/** What a function that discards leaves behind. */
const TRANSPARENT = [0, 0, 0, 0];

/** One use of a custom effect in one view. */
export class EffectPass {
  readonly #gpu: Gpu;
  readonly #output: FrameTexture;
  #pass: FullscreenPass | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#output = new FrameTexture(gpu, 'Effect');
  }

  add(passes: PassList, input: FrameTexture, instance: ShaderInstance, lightScale: number): FrameTexture {
    const { shader, values, textures } = instance;
    const pass = (this.#pass ??= new FullscreenPass(this.#gpu, 'effect', shader));
    const { data, offsets } = pass.draw.settings;
    data.set(values);
    data[offsets.lightScale] = lightScale;
    for (let i = 0; i < textures.length; i++) {
      pass.draw.bind(i + 1, copyTexture(this.#gpu, textures[i], 'straight'), textures[i][SAMPLER]);
    }
    pass.clearColor = TRANSPARENT;
    passes.add(pass.read(0, input, SMOOTH).write(this.#output.describe(input.format, input.width, input.height)));
    return this.#output;
  }

  release(): void {
    this.#pass?.release();
    this.#output.release();
  }
}
