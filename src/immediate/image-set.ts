import type { BindingsHandle, Sampler } from '../backend/resources';
import type { Faults } from '../frame/faults';
import { Bindings } from '../gpu/bindings';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { Retainer } from '../gpu/retainer';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { textureSlot, uniformSlot, type Slot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { SET_SIZE, type ImageTable } from './image-table';

/** Each image's width, height and last mip level. */
const IMAGE_SIZES = /* @__PURE__ */ defineStruct('ImageSizes', { sizes: ['vec4', SET_SIZE] });

export const SMOOTH: Sampler = {
  magFilter: 'linear',
  minFilter: 'linear',
  mipFilter: 'nearest',
  wrapU: 'clamp',
  wrapV: 'clamp',
  anisotropy: 1,
};

export function imageSlots(): Slot[] {
  const images = Array.from({ length: SET_SIZE }, (_, slot) => textureSlot(`image${slot}`));
  return [...images, uniformSlot('imageSet', IMAGE_SIZES)];
}

/** Fills the slots that have no image, and those whose image is at fault. */
class ClearTexel {
  readonly texture: DeviceTexture;

  constructor(gpu: Gpu) {
    this.texture = gpu.createTexture({ label: 'Clear texel', format: 'rgba8unorm', width: 1, height: 1 });
  }
}

/** The images that one draw samples. */
class ImageSet {
  readonly #gpu: Gpu;
  readonly #bindings: Bindings;
  readonly #sizes: UniformBuffer;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#bindings = new Bindings(gpu, 'Images', imageSlots());
    this.#sizes = new UniformBuffer(gpu, IMAGE_SIZES);
  }

  bind({ images }: ImageTable, set: number, faults: Faults): BindingsHandle {
    const { data } = this.#sizes;
    for (let slot = 0; slot < SET_SIZE; slot++) {
      const image = images[set * SET_SIZE + slot];
      let { texture } = this.#gpu.singleton(ClearTexel);
      try {
        if (image) texture = image.copyOn(this.#gpu, 'premultiplied').texture;
      } catch (error) {
        faults.report(error);
      }
      this.#bindings.setTexture(slot, texture, image?.sampler ?? SMOOTH);
      data[4 * slot] = texture.width;
      data[4 * slot + 1] = texture.height;
      data[4 * slot + 2] = (texture.mips ?? 1) - 1;
    }
    this.#bindings.setBuffer(SET_SIZE, this.#sizes.upload());
    return this.#bindings.handle;
  }

  release(): void {
    this.#bindings.release();
    this.#sizes.release();
  }
}

/** A frame's images on a device, set by set. */
export class ImageSets {
  readonly handles: BindingsHandle[] = [];
  readonly #sets: Retainer;

  constructor(gpu: Gpu) {
    this.#sets = new Retainer(gpu);
  }

  /** Fills `handles`, which always has a first. An image at fault is reported, and shows as clear. */
  bind(images: ImageTable, faults: Faults): void {
    for (let set = 0; !set || set * SET_SIZE < images.count; set++) {
      this.handles[set] = this.#sets.keep(set, ImageSet).bind(images, set, faults);
    }
    this.#sets.sweep();
  }

  release(): void {
    this.#sets.release();
  }
}
