import type { Sampler } from '../backend/resources';
import { FullscreenPass } from '../gpu/fullscreen-pass';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { ScratchTexture } from '../gpu/scratch-texture';
import { samplerFor } from '../textures/sampling';
import type { CustomShader } from './custom-shader';
import type { UniformTypes } from './schema';

type Shader = Pick<CustomShader<UniformTypes, string>, 'program' | 'values' | 'maps'>;

const CLEAR = [0, 0, 0, 0];

/** One custom effect in one view of a device: a pass for each time that it stands in the list of effects. */
export class EffectPasses {
  readonly #gpu: Gpu;
  readonly #sampler: Sampler = samplerFor('Effect', {});
  readonly #uses: { readonly pass: FullscreenPass; readonly output: ScratchTexture }[] = [];
  #frame = -1;
  #used = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  queue({ program, values, maps }: Shader, input: DeviceTexture, lightScale: number): DeviceTexture {
    const gpu = this.#gpu;
    if (this.#frame !== gpu.frame) this.#used = 0;
    this.#frame = gpu.frame;
    const { pass, output } = (this.#uses[this.#used++] ??= {
      pass: new FullscreenPass(gpu, program),
      output: new ScratchTexture(gpu, program.label),
    });
    const { data, offsets } = pass.settings;
    data.set(values);
    data[offsets.lightScale] = lightScale;
    for (let i = 0; i < maps.length; i++) pass.read(i, maps[i].copyOn(gpu, 'straight').texture, maps[i].sampler);
    pass.read(maps.length, input, this.#sampler);
    const target = output.fit(input.format, input.width, input.height);
    // What a function that discards leaves behind.
    pass.attachment.clear = CLEAR;
    pass.queue(target);
    return target;
  }

  release(): void {
    for (const { pass, output } of this.#uses) {
      pass.release();
      output.release();
    }
  }
}
