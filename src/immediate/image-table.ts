import type { Sampler } from '../backend/resources';
import type { DeviceTexture, Gpu } from '../gpu/gpu';

/** What a quad can show: a `Texture`, or a page of text. */
export interface Image {
  readonly id: number;
  readonly sampler: Sampler;
  copyOn(gpu: Gpu, form: 'premultiplied'): { readonly texture: DeviceTexture };
}

/** How many images one draw can sample. Image number `n` takes slot `n % SET_SIZE` of set `n / SET_SIZE`. */
export const SET_SIZE = 8;

const HINTS = 256;

/** The images of one frame, numbered in order of first use. */
export class ImageTable {
  readonly images: (Image | undefined)[] = [];
  count = 0;
  /** Guesses at an image's number from the low bits of its id, which spare most calls the map. */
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
