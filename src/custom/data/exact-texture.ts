import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { CONTENT, OWN_COPY, SAMPLER } from '../../textures/keys';
import { Texture } from '../../textures/texture';
import type { ExactForm } from '../exact-form';
import { WeakList } from '../weak-list';
import { copyData } from './data-copy';
import { filterInShader, WRAP_CODES } from './filter-in-shader';
import type { TexelData } from './formats';

/** Stands for a texture of 32-bit floats in a custom shader. */
export class ExactTexture extends Texture implements ExactForm {
  readonly followers: ExactForm['followers'] = new WeakList();
  readonly rewrite = filterInShader;
  readonly #texture: TexelData;

  constructor(texture: TexelData) {
    super({ mipmaps: false, [CONTENT]: { width: texture.width, height: texture.height } });
    this.#texture = texture;
  }

  get sampling(): number[] {
    const { wrapU, wrapV, wrapW = 'clamp', magFilter } = this.#texture[SAMPLER];
    return [WRAP_CODES[wrapU], WRAP_CODES[wrapV], WRAP_CODES[wrapW], +(magFilter === 'linear')];
  }

  samplingChanged(): void {
    for (const follower of this.followers.list()) follower.relink();
  }

  [OWN_COPY](gpu: Gpu): DeviceTexture {
    return copyData(gpu, this.#texture, 'exact');
  }
}
