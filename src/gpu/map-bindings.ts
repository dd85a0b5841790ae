import type { BindingsHandle, BufferHandle } from '../backend/resources';
import type { Material } from '../materials/material';
import type { Texturing } from '../materials/texturing';
import { packUvTransform } from '../materials/uv-transform';
import type { StructSlot } from '../shading/program';
import { Bindings } from './bindings';
import type { Gpu } from './gpu';
import { UniformBuffer } from './uniform-buffer';

const FIRST_TEXTURE = 2;

/** The group of one material that has textures, on a device. */
export class MapBindings {
  readonly #gpu: Gpu;
  readonly #names: readonly string[];
  readonly #bindings: Bindings;
  readonly #transforms: UniformBuffer;
  #version = -1;
  #checkedIn = -1;

  constructor(gpu: Gpu, label: string, { names, slots }: Texturing) {
    this.#gpu = gpu;
    this.#names = names;
    this.#bindings = new Bindings(gpu, label, slots);
    this.#transforms = new UniformBuffer(gpu, (slots[1] as StructSlot).struct);
  }

  refresh(material: Material, page: BufferHandle): BindingsHandle {
    const bindings = this.#bindings;
    const { textures } = material.type;
    if (material.version !== this.#version) {
      for (const name of this.#names) {
        this.#transforms.set(textures[name].slot, packUvTransform(material.uvTransforms[name]));
      }
      bindings.setBuffer(0, page);
      bindings.setBuffer(1, this.#transforms.upload());
      this.#version = material.version;
    }
    // Textures change without their materials' knowing.
    for (let i = 0; i < this.#names.length && this.#checkedIn !== this.#gpu.frame; i++) {
      const texture = material.maps[this.#names[i]]!;
      const { data, premultiply } = textures[this.#names[i]];
      const form = data ? 'data' : premultiply && material.isTransparent ? 'premultiplied' : 'straight';
      bindings.setTexture(FIRST_TEXTURE + i, texture.copyOn(this.#gpu, form).texture, texture.sampler);
    }
    this.#checkedIn = this.#gpu.frame;
    return bindings.handle;
  }

  release(): void {
    this.#bindings.release();
    this.#transforms.release();
  }
}
