import { VERSION } from '../assets/asset';
import type { BindingsHandle } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { STATE, TYPE, VALUES, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import type { MaterialLayout } from '../shading/material-layout';
import { shaderOf } from '../shading/material-shader';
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
  /** The groups for the material's state. It has several only if passes differ in how many maps they have room for. */
  readonly #groups = new Map<MaterialLayout, MapBindings>();
  #state: MaterialState | undefined;
  /** The latest layout, and its group if it has any texture. */
  #layout: MaterialLayout | undefined;
  #maps: MapBindings | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Brings the copy up to date, and gives the bindings of the material's group. */
  refresh(material: Material, layout: MaterialLayout): BindingsHandle {
    this.refreshValues(material);
    if (layout !== this.#layout) this.#choose(material, layout);
    return this.#maps?.refresh(material, this.#page.buffer) ?? this.#page.bindings.handle;
  }

  /** Brings `row` and what it holds up to date, and gives their page. */
  refreshValues(material: Material): MaterialPage {
    if (material[VERSION] !== this.#version) this.#upload(material);
    return this.#page;
  }

  release(): void {
    this.#releaseGroups();
    if (this.#page) this.#gpu.singleton(MaterialPages).free(this.#page, this.row);
  }

  #upload(material: Material): void {
    const gpu = this.#gpu;
    const shader = shaderOf(material[TYPE]);
    const { offsets, length } = shader.page.struct;
    // A custom shader that comes or goes changes the material's type.
    if (this.#page?.slot !== shader.page) {
      this.release();
      this.#page = this.#layout = undefined!;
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
    this.#version = material[VERSION];
  }

  #choose(material: Material, layout: MaterialLayout): void {
    if (material[STATE] !== this.#state) this.#releaseGroups();
    this.#state = material[STATE];
    this.#layout = layout;
    this.#maps = this.#groups.get(layout);
    if (this.#maps || !layout.maps.length) return;
    this.#maps = new MapBindings(this.#gpu, `${material}`, layout);
    this.#groups.set(layout, this.#maps);
  }

  #releaseGroups(): void {
    for (const group of this.#groups.values()) group.release();
    this.#groups.clear();
  }
}
