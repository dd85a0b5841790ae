import { VERSION } from '../assets/asset';
import type { BindingsHandle, BufferHandle } from '../backend/resources';
import { NO_VERSION } from '../base/version';
import { MAPS, type Material } from '../materials/material';
import { packUvTransform } from '../materials/uv-transform';
import type { MaterialLayout } from '../shading/material-layout';
import type { StructSlot } from '../shading/program';
import { SAMPLER } from '../textures/keys';
import { Bindings } from './bindings';
import type { Gpu } from './gpu';
import { copyTexture } from './texture-copy';
import { UniformBuffer } from './uniform-buffer';

/** The slots of a material's group, in the order that `materialLayout` gives them. */
const PAGE = 0;
const UV_TRANSFORMS = 1;
const FIRST_TEXTURE = 2;

/** The group of one material that has textures, on a device. */
export class MapBindings {
  readonly #gpu: Gpu;
  readonly #maps: MaterialLayout['maps'];
  readonly #textures: MaterialLayout['textures'];
  readonly #bindings: Bindings;
  readonly #transforms: UniformBuffer;
  #version = NO_VERSION;
  #lastFrame = -1;

  constructor(gpu: Gpu, label: string, { maps, textures, slots }: MaterialLayout) {
    this.#gpu = gpu;
    this.#maps = maps;
    this.#textures = textures;
    this.#bindings = new Bindings(gpu, label, slots);
    this.#transforms = new UniformBuffer(gpu, (slots[UV_TRANSFORMS] as StructSlot).struct);
  }

  refresh(material: Material, page: BufferHandle): BindingsHandle {
    if (material[VERSION] !== this.#version) {
      for (const { name, slot } of this.#maps) this.#transforms.set(slot, packUvTransform(material.uvTransforms[name]));
      this.#bindings.setBuffer(PAGE, page);
      this.#bindings.setBuffer(UV_TRANSFORMS, this.#transforms.upload());
      this.#version = material[VERSION];
    }
    // An edit to a texture leaves the material's version alone, so the textures are looked at once in every frame.
    if (this.#lastFrame !== this.#gpu.frame) this.#bindTextures(material);
    return this.#bindings.handle;
  }

  release(): void {
    this.#bindings.release();
    this.#transforms.release();
  }

  #bindTextures(material: Material): void {
    for (let i = 0; i < this.#textures.length; i++) {
      const { name, form } = this.#textures[i];
      const texture = material[MAPS][name]!;
      this.#bindings.setTexture(FIRST_TEXTURE + i, copyTexture(this.#gpu, texture, form), texture[SAMPLER]);
    }
    this.#lastFrame = this.#gpu.frame;
  }
}
