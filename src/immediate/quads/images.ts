import type { BindingsHandle } from '../../backend/resources';
import type { Faults } from '../../frame/faults';
import { Bindings } from '../../gpu/bindings';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';
import { SMOOTH } from '../../gpu/smooth-sampler';
import { copyTexture } from '../../gpu/texture-copy';
import { TransientCache } from '../../gpu/transient-cache';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { textureSlot, uniformSlot, type Slot } from '../../shading/program';
import { definePackedStruct } from '../../shading/struct';
import { SAMPLER } from '../../textures/keys';
import type { Texture } from '../../textures/texture';

/** An image that is already on the device, such as a page of text. */
export interface DeviceImage {
  readonly id: number;
  readonly texture: DeviceTexture;
}

/** What a quad can show. */
export type Image = Texture | DeviceImage;

/** How many images one draw can sample. Image number `n` takes slot `n % SET_SIZE` of set `n / SET_SIZE`. */
export const SET_SIZE = 8;

const HINTS = 256;

/** The images of one frame, numbered in order of first use. */
export class ImageTable {
  readonly images: (Image | undefined)[] = [];
  count = 0;
  /** A direct-mapped cache of numbers, indexed by the low bits of an image's id, which saves most map lookups. */
  readonly #hints = new Uint32Array(HINTS);
  /** An entry counts only where `images` agrees, so none has to be removed. */
  readonly #numbers = new WeakMap<Image, number>();

  numberOf(image: Image): number {
    const hint = this.#hints[image.id & (HINTS - 1)];
    return this.images[hint] === image ? hint : this.#find(image);
  }

  /** Forgets all but the first `count`. */
  truncate(count: number): void {
    this.images.fill(undefined, count);
    this.count = count;
  }

  #find(image: Image): number {
    let number = this.#numbers.get(image) ?? 0;
    if (this.images[number] !== image) {
      this.images[(number = this.count++)] = image;
      this.#numbers.set(image, number);
    }
    return (this.#hints[image.id & (HINTS - 1)] = number);
  }
}

/** Each image's width, height and last mip level. */
const IMAGE_SIZES = /* @__PURE__ */ definePackedStruct('ImageSizes', { sizes: ['vec4', SET_SIZE] });

export function imageSlots(): Slot[] {
  const images = Array.from({ length: SET_SIZE }, (_, slot) => textureSlot(`image${slot}`));
  return [...images, uniformSlot('imageSet', IMAGE_SIZES)];
}

/** Fills the slots that have no image, and those whose image can't be uploaded. */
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
        if (image) texture = SAMPLER in image ? copyTexture(this.#gpu, image, 'premultiplied') : image.texture;
      } catch (error) {
        faults.report(error);
      }
      this.#bindings.setTexture(slot, texture, image && SAMPLER in image ? image[SAMPLER] : SMOOTH);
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
  readonly #sets: TransientCache;

  constructor(gpu: Gpu) {
    this.#sets = new TransientCache(gpu);
  }

  /** Fills `handles` with at least one set. An image that can't be uploaded is reported, and drawn transparent. */
  bind(images: ImageTable, faults: Faults): void {
    for (let set = 0; !set || set * SET_SIZE < images.count; set++) {
      this.handles[set] = this.#sets.get(ImageSet, set).bind(images, set, faults);
    }
    this.#sets.sweep();
  }

  release(): void {
    this.#sets.release();
  }
}
