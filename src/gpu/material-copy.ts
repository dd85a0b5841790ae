import { VERSION } from '../assets/asset';
import type { BindingsHandle } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { STATE, VALUES, type Material } from '../materials/material';
import { materialLayout, shaderOf, type MaterialLayout } from '../shading/material-shader';
import type { Gpu } from './gpu';
import { MapBindings } from './map-bindings';
import { MaterialPages, type MaterialPage } from './material-pages';

/** A material's values and textures on a device. */
export class MaterialCopy {
  /** In the page. */
  row = 0;
  readonly #gpu: Gpu;
  #page!: MaterialPage;
  #values!: Float32Array;
  #version = NO_VERSION;
  #layout: MaterialLayout | undefined;
  #maps: MapBindings | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and gives the bindings of the material's group. */
  refresh(material: Material): BindingsHandle {
    if (material[VERSION] !== this.#version) this.#upload(material);
    return this.#maps?.refresh(material, this.#page.buffer) ?? this.#page.bindings.handle;
  }

  release(): void {
    this.#maps?.release();
    if (this.#page) this.#gpu.singleton(MaterialPages).free(this.#page, this.row);
  }

  #upload(material: Material): void {
    const gpu = this.#gpu;
    const { type, maps } = material[STATE];
    const shader = shaderOf(type);
    const { offsets, length } = shader.page.struct;
    if (!this.#page) {
      this.#page = gpu.singleton(MaterialPages).find(shader.label, shader.page);
      this.#values = new Float32Array(length);
      this.row = this.#page.freeRows.pop()!;
    }
    const values = material[VALUES];
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'number') this.#values[offsets[name]] = value;
      else this.#values.set(value, offsets[name]);
    }
    gpu.writeBuffer(this.#page.buffer, 4 * this.row * length, this.#values);

    const layout = materialLayout(material[STATE]);
    if (layout !== this.#layout) {
      this.#maps?.release();
      this.#maps = maps.length ? new MapBindings(gpu, `${material}`, layout) : undefined;
      this.#layout = layout;
    }
    this.#version = material[VERSION];
  }
}
