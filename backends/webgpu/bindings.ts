import type { BindingLayout, BindingsDescriptor, BindingsHandle, Sampler, TextureBinding } from '../../src/backend';
import type { DriverBuffer } from './buffers';
import { SAMPLER_TYPES, SAMPLE_TYPES, VERTEX_AND_FRAGMENT, WRAPS } from './enums';
import type { DriverTexture } from './textures';

export interface DriverBindings extends BindingsHandle {
  readonly raw: GPUBindGroup;
}

/** Makes bind groups, and the layouts and samplers that they share. */
export class Binder {
  readonly #device: GPUDevice;
  readonly #layouts: Record<string, GPUBindGroupLayout> = {};
  readonly #samplers: Record<string, GPUSampler> = {};

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  create({ label, layout, resources }: BindingsDescriptor): DriverBindings {
    const entries = layout.flatMap((slot, i): GPUBindGroupEntry[] => {
      if (slot.kind === 'uniform') {
        return [{ binding: 2 * i, resource: { buffer: (resources[i] as DriverBuffer).raw } }];
      }
      const { texture, sampler, mip } = resources[i] as TextureBinding;
      const { raw, format } = texture as DriverTexture;
      const view = raw.createView({
        aspect: format.startsWith('depth') ? 'depth-only' : 'all',
        dimension: slot.dimension,
        baseMipLevel: mip,
        mipLevelCount: mip === undefined ? undefined : 1,
      });
      const entry = { binding: 2 * i, resource: view };
      if (!SAMPLER_TYPES[slot.sample]) return [entry];
      return [entry, { binding: 2 * i + 1, resource: this.#sampler(sampler!, slot.sample === 'depth') }];
    });
    return { kind: 'bindings', raw: this.#device.createBindGroup({ label, layout: this.layout(layout), entries }) };
  }

  layout(layout: BindingLayout): GPUBindGroupLayout {
    return (this.#layouts[JSON.stringify(layout)] ??= this.#device.createBindGroupLayout({
      entries: layout.flatMap((slot, i): GPUBindGroupLayoutEntry[] => {
        const entry = { binding: 2 * i, visibility: VERTEX_AND_FRAGMENT };
        if (slot.kind === 'uniform') return [{ ...entry, buffer: {} }];
        const texture = { ...entry, texture: { sampleType: SAMPLE_TYPES[slot.sample], viewDimension: slot.dimension } };
        const type = SAMPLER_TYPES[slot.sample];
        return type ? [texture, { ...entry, binding: 2 * i + 1, sampler: { type } }] : [texture];
      }),
    }));
  }

  #sampler(sampler: Sampler, compares: boolean): GPUSampler {
    const { magFilter, minFilter, mipFilter, wrapU, wrapV, wrapW = 'clamp', compare = 'less-equal' } = sampler;
    const descriptor: GPUSamplerDescriptor = {
      magFilter,
      minFilter,
      mipmapFilter: mipFilter,
      addressModeU: WRAPS[wrapU],
      addressModeV: WRAPS[wrapV],
      addressModeW: WRAPS[wrapW],
      maxAnisotropy: sampler.anisotropy,
      compare: compares ? compare : undefined,
    };
    return (this.#samplers[JSON.stringify(descriptor)] ??= this.#device.createSampler(descriptor));
  }
}
