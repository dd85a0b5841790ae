import { setSamplerParameters } from 'twgl.js';
import type { BindingsDescriptor, BindingsHandle, Sampler, TextureBinding } from '../../src/backend';
import type { DriverBuffer } from './buffers';
import { COMPARES, MAG_FILTERS, MIN_FILTERS, WRAPS } from './enums';
import type { DriverTexture } from './textures';

export interface DriverBindings extends BindingsHandle {
  readonly blocks: WebGLBuffer[];
  readonly textures: { texture: DriverTexture; sampler: WebGLSampler | null; mip: number | undefined }[];
}

/** GL's own default for the last level that shaders see. */
const ALL_LEVELS = 1000;

/** Makes bindings and the samplers that they share, and binds them without repeating what is bound. */
export class Binder {
  readonly #gl: WebGL2RenderingContext;
  readonly #anisotropy: EXT_texture_filter_anisotropic | null;
  readonly #samplers: Record<string, WebGLSampler> = {};
  readonly #boundBlocks: unknown[] = [];
  readonly #boundTextures: unknown[] = [];
  readonly #boundSamplers: unknown[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#anisotropy = gl.getExtension('EXT_texture_filter_anisotropic');
  }

  create({ layout, resources }: BindingsDescriptor): DriverBindings {
    const bindings: DriverBindings = { kind: 'bindings', blocks: [], textures: [] };
    layout.forEach((slot, i) => {
      if (slot.kind === 'uniform') {
        bindings.blocks.push((resources[i] as DriverBuffer).raw);
        return;
      }
      const { texture, sampler, mip } = resources[i] as TextureBinding;
      const sampled = slot.sample === 'color' || slot.sample === 'depth';
      bindings.textures.push({
        texture: texture as DriverTexture,
        sampler: sampled ? this.#sampler(sampler!, slot.sample === 'depth') : null,
        mip,
      });
    });
    return bindings;
  }

  /** Binds one group from the given block index and texture unit onward. */
  bind({ blocks, textures }: DriverBindings, block: number, unit: number): void {
    const gl = this.#gl;
    for (let i = 0; i < blocks.length; i++, block++) {
      if (blocks[i] === this.#boundBlocks[block]) continue;
      this.#boundBlocks[block] = blocks[i];
      gl.bindBufferBase(gl.UNIFORM_BUFFER, block, blocks[i]);
    }
    for (let i = 0; i < textures.length; i++, unit++) {
      const { texture, sampler, mip } = textures[i];
      if (sampler !== this.#boundSamplers[unit]) gl.bindSampler(unit, sampler);
      this.#boundSamplers[unit] = sampler;
      if (texture === this.#boundTextures[unit] && mip === texture.shownMip) continue;
      this.#boundTextures[unit] = texture;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(texture.target, texture.raw);
      if (mip === texture.shownMip) continue;
      // GL has no views, so the texture itself is narrowed to the level.
      texture.shownMip = mip;
      gl.texParameteri(texture.target, gl.TEXTURE_BASE_LEVEL, mip ?? 0);
      gl.texParameteri(texture.target, gl.TEXTURE_MAX_LEVEL, mip ?? ALL_LEVELS);
    }
  }

  /** Drops what it knows to be bound. */
  forget(): void {
    this.#boundBlocks.fill(undefined);
    this.#boundTextures.fill(undefined);
    this.#boundSamplers.fill(undefined);
  }

  dispose(): void {
    for (const sampler of Object.values(this.#samplers)) this.#gl.deleteSampler(sampler);
  }

  #sampler(sampler: Sampler, compares: boolean): WebGLSampler {
    const gl = this.#gl;
    const { magFilter, minFilter, mipFilter, wrapU, wrapV, wrapW = 'clamp', compare = 'less-equal' } = sampler;
    const options = {
      mag: MAG_FILTERS[magFilter],
      min: MIN_FILTERS[minFilter][mipFilter],
      wrapS: WRAPS[wrapU],
      wrapT: WRAPS[wrapV],
      wrapR: WRAPS[wrapW],
      compareMode: compares ? gl.COMPARE_REF_TO_TEXTURE : gl.NONE,
      compareFunc: COMPARES[compare],
    };
    const key = JSON.stringify([options, sampler.anisotropy]);
    if (!this.#samplers[key]) {
      const raw = gl.createSampler();
      setSamplerParameters(gl, raw, options);
      if (this.#anisotropy) gl.samplerParameterf(raw, this.#anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, sampler.anisotropy);
      this.#samplers[key] = raw;
    }
    return this.#samplers[key];
  }
}
