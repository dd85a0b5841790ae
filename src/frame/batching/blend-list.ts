import { grow } from '../../math/grow';

/** Draws transparent items once their turn has come. */
export interface BlendSource {
  drawBlended(item: number): void;
}

/** Added to the render order of what is drawn on top, so that it follows all that isn't. */
export const ON_TOP_ORDER = 2 ** 20;

/** Each item's sort keys, from the least significant to the most. */
const RANK = 0;
const NEARNESS = 1;
const RENDER_ORDER = 2;
const KEY_COUNT = 3;

const bucketStarts = new Uint32Array(256);
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** An integer that sorts as the number does. */
function sortable(value: number): number {
  // Adding 0 turns −0 into 0.
  float[0] = value + 0;
  return floatBits[0] ^ ((floatBits[0] >> 31) | 0x80000000);
}

/** All that is transparent in one view, of whatever kind, drawn from back to front. */
export class BlendList {
  count = 0;
  readonly #sources: (BlendSource | undefined)[] = [];
  #items = new Uint32Array(0);
  #keys = new Uint32Array(0);
  #order = new Uint32Array(0);
  #spare = new Uint32Array(0);
  /** For each item, whether it is transmissive; and the least depth of any that is. */
  #transmits = new Uint8Array(0);
  #nearestGlass = Infinity;
  #isSorted = false;

  clear(): void {
    this.count = 0;
    this.#nearestGlass = Infinity;
    this.#isSorted = false;
  }

  /** Items are ordered by `renderOrder`, then by `depth`, then by `rank`, and then as they were added. */
  add(source: BlendSource, item: number, renderOrder: number, depth: number, rank: number): void {
    const index = this.count++;
    if (index === this.#items.length) {
      this.#items = grow(this.#items, index + 1);
      this.#keys = grow(this.#keys, KEY_COUNT * this.#items.length);
      this.#order = grow(this.#order, index + 1);
      this.#spare = grow(this.#spare, index + 1);
      this.#transmits = grow(this.#transmits, index + 1);
    }
    this.#transmits[index] = 0;
    this.#sources[index] = source;
    this.#items[index] = item;
    this.#order[index] = index;
    this.#keys[KEY_COUNT * index + RANK] = rank;
    this.#keys[KEY_COUNT * index + NEARNESS] = sortable(-depth);
    this.#keys[KEY_COUNT * index + RENDER_ORDER] = sortable(renderOrder);
  }

  /** Says that the latest item shows the backdrop through itself, and how near to the camera it may reach. */
  markTransmissive(nearestDepth: number): void {
    this.#transmits[this.count - 1] = 1;
    this.#nearestGlass = Math.min(this.#nearestGlass, nearestDepth);
  }

  /** Has those items drawn that may lie behind glass, and so must be part of the backdrop. */
  drainBehindGlass(): void {
    const nearness = sortable(-this.#nearestGlass) >>> 0;
    const order = sortable(ON_TOP_ORDER / 2) >>> 0;
    const keys = this.#keys;
    this.#sort();
    for (let i = 0; i < this.count; i++) {
      const index = this.#order[i];
      const isBehind = keys[KEY_COUNT * index + NEARNESS] < nearness && keys[KEY_COUNT * index + RENDER_ORDER] < order;
      if (isBehind && !this.#transmits[index]) this.#draw(index);
    }
  }

  /** Has each remaining item drawn in its turn. */
  drain(): void {
    this.#sort();
    for (let i = 0; i < this.count; i++) this.#draw(this.#order[i]);
  }

  #draw(index: number): void {
    this.#sources[index]?.drawBlended(this.#items[index]);
    this.#sources[index] = undefined;
  }

  #sort(): void {
    if (!this.#isSorted) for (let key = 0; key < KEY_COUNT; key++) this.#sortBy(key);
    this.#isSorted = true;
  }

  /** A stable radix sort, which skips the bytes that all items share. */
  #sortBy(key: number): void {
    const { count } = this;
    const keys = this.#keys;
    let differing = 0;
    for (let i = 1; i < count; i++) differing |= keys[KEY_COUNT * i + key] ^ keys[key];
    for (let shift = 0; shift < 32; shift += 8) {
      if (!((differing >>> shift) & 255)) continue;
      const from = this.#order;
      const to = this.#spare;
      bucketStarts.fill(0);
      for (let i = 0; i < count; i++) bucketStarts[(keys[KEY_COUNT * i + key] >>> shift) & 255]++;
      for (let bucket = 0, start = 0; bucket < 256; bucket++) {
        const size = bucketStarts[bucket];
        bucketStarts[bucket] = start;
        start += size;
      }
      for (let i = 0; i < count; i++) to[bucketStarts[(keys[KEY_COUNT * from[i] + key] >>> shift) & 255]++] = from[i];
      this.#order = to;
      this.#spare = from;
    }
  }
}
