import type { BindingsHandle } from '../backend/resources';
import type { Material } from '../materials/material';
import { packUvTransform } from '../materials/uv-transform';
import { textureSlot, uniformSlot, type Slot, type StructSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { Bindings } from './bindings';
import type { Gpu } from './gpu';
import { MaterialPages, pageSlot, type MaterialPage } from './material-pages';
import { UniformBuffer } from './uniform-buffer';

const FIRST_TEXTURE = 2;

/** The material's group in shaders: its page, and if it has textures, their UV transforms and then each of them. */
export function materialSlots({ type, mapNames }: Material): Slot[] {
  if (!mapNames.length) return [pageSlot(type)];
  const names = mapNames.map((name) => type.textures[name].slot);
  const maps = defineStruct('Maps', Object.fromEntries(names.map((name) => [name, 'mat2x4' as const])));
  return [pageSlot(type), uniformSlot('maps', maps), ...names.map((name) => textureSlot(name))];
}

/** A material's values and textures on a device. */
export class MaterialCopy {
  /** In the page. */
  row = 0;
  readonly #gpu: Gpu;
  #page: MaterialPage | undefined;
  #values!: Float32Array;
  #version = -1;
  #variant = '';
  #mapNames: readonly string[] = [];
  #textured: { readonly bindings: Bindings; readonly maps: UniformBuffer } | undefined;
  #texturesCheckedIn = -1;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and gives the bindings of `materialSlots`. */
  refresh(material: Material): BindingsHandle {
    if (material.version !== this.#version) this.#upload(material);
    if (!this.#textured) return this.#page!.bindings.handle;
    const { bindings } = this.#textured;
    if (this.#texturesCheckedIn !== this.#gpu.frame) this.#bindTextures(material, bindings);
    return bindings.handle;
  }

  release(): void {
    this.#releaseTextured();
    if (this.#page) this.#gpu.singleton(MaterialPages).free(this.#page, this.row);
  }

  #upload(material: Material): void {
    const gpu = this.#gpu;
    const { type, values } = material;
    const { offsets, length } = type.struct;
    if (!this.#page) {
      this.#page = gpu.singleton(MaterialPages).find(type);
      this.#values = new Float32Array(length);
      this.row = this.#page.freeRows.pop()!;
    }
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'number') this.#values[offsets[name]] = value;
      else this.#values.set(value, offsets[name]);
    }
    gpu.writeBuffer(this.#page.buffer, 4 * this.row * length, this.#values);

    if (material.variant !== this.#variant) {
      this.#releaseTextured();
      this.#variant = material.variant;
      this.#mapNames = material.mapNames;
      if (this.#mapNames.length) {
        const slots = materialSlots(material);
        const maps = new UniformBuffer(gpu, (slots[1] as StructSlot).struct);
        this.#textured = { bindings: new Bindings(gpu, `${material}`, slots), maps };
      }
    }
    if (this.#textured) {
      const { bindings, maps } = this.#textured;
      for (const name of this.#mapNames) maps.set(type.textures[name].slot, packUvTransform(material, material.uvTransforms[name]));
      bindings.setBuffer(0, this.#page.buffer);
      bindings.setBuffer(1, maps.upload());
    }
    this.#version = material.version;
  }

  #bindTextures(material: Material, bindings: Bindings): void {
    for (let i = 0; i < this.#mapNames.length; i++) {
      const texture = material.maps[this.#mapNames[i]]!;
      const { data, premultiply } = material.type.textures[this.#mapNames[i]];
      const form = data ? 'data' : premultiply && material.isTransparent ? 'premultiplied' : 'straight';
      bindings.setTexture(FIRST_TEXTURE + i, texture.copyOn(this.#gpu, form).texture, texture.sampler);
    }
    this.#texturesCheckedIn = this.#gpu.frame;
  }

  #releaseTextured(): void {
    this.#textured?.bindings.release();
    this.#textured?.maps.release();
    this.#textured = undefined;
  }
}
