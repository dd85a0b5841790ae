import type { BindingsHandle } from '../backend/resources';
import type { Material } from '../materials/material';
import type { Gpu } from './gpu';
import type { MapBindings } from './map-bindings';
import { MaterialPages, type MaterialPage } from './material-pages';

/** A material's values and textures on a device. */
export class MaterialCopy {
  /** In the page. */
  row = 0;
  readonly #gpu: Gpu;
  #page!: MaterialPage;
  #values!: Float32Array;
  #version = -1;
  #variant = '';
  #maps: MapBindings | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and gives the bindings of the material's group. */
  refresh(material: Material): BindingsHandle {
    if (material.version !== this.#version) this.#upload(material);
    return this.#maps?.refresh(material, this.#page.buffer) ?? this.#page.bindings.handle;
  }

  release(): void {
    this.#maps?.release();
    if (this.#page) this.#gpu.singleton(MaterialPages).free(this.#page, this.row);
  }

  #upload(material: Material): void {
    const gpu = this.#gpu;
    const { type, values, variant } = material;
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
    if (variant !== this.#variant) {
      this.#maps?.release();
      this.#maps = material.texturing()?.bind(gpu, `${material}`);
      this.#variant = variant;
    }
    this.#version = material.version;
  }
}
