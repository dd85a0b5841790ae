import type { MaterialState } from '../../materials/material-state';
import { grow } from '../../math/grow';

/** Draws transparent items once their turn has come. */
export interface BlendSource {
  /** `side` is given for glass whose two sides take separate turns. */
  drawBlended(item: number, side?: number): void;
}

/** Splits the list into stages, between which the view is copied for its glass to show. */
export interface GlassSorter {
  add(list: BlendList, matrices: Float64Array, at: number, extent: Float64Array, state: MaterialState): void;
  /** For an item that hangs from a point, as a sprite does. It is in front of any glass that the point is. */
  addAnchored(list: BlendList, points: ArrayLike<number>, at: number, radius: number): void;
  addAnywhere(list: BlendList, nearestDepth: number): void;
  assignStages(list: BlendList, backToFront: Uint32Array): void;
  /** The stage that comes just before a layer of glass. Round 0 is the deepest layer's. */
  lastStageOf(round: number): number;
}

/** Items that keep their own order from frame to frame, and are drawn among those of a list. */
export interface SortedItems {
  /** Called once the list is sorted. */
  begin(list: BlendList): void;
  /** Draws those that remain before the list's item at `place`, or all that remain if that is the list's `count`. */
  drawBefore(place: number): void;
}

/** Added to the render order of what is drawn on top, so that it follows all that isn't. */
export const ON_TOP_ORDER = 2 ** 20;

/** Each item's sort keys, from the least significant to the most. */
const RANK = 0;
const NEARNESS = 1;
const RENDER_ORDER = 2;
const STAGE = 3;
const KEY_COUNT = 4;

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
  /** Set while the view has any transmissive material. */
  glass: GlassSorter | undefined;
  /** Only a list with no glass can have these. */
  sorted: SortedItems | undefined;
  readonly #sources: (BlendSource | undefined)[] = [];
  readonly #sides: (number | undefined)[] = [];
  #items = new Uint32Array(0);
  #keys = new Uint32Array(0);
  #order = new Uint32Array(0);
  #spare = new Uint32Array(0);
  /** How many have been drawn, or −1 before they are sorted. */
  #drawn = -1;

  clear(): void {
    this.count = 0;
    this.sorted = undefined;
    this.#drawn = -1;
  }

  /** Items are ordered by `renderOrder`, then by `depth`, then by `rank`, and then as they were added. */
  add(source: BlendSource, item: number, renderOrder: number, depth: number, rank: number): void {
    const index = this.count++;
    if (index === this.#items.length) {
      this.#items = grow(this.#items, index + 1);
      this.#keys = grow(this.#keys, KEY_COUNT * this.#items.length);
      this.#order = grow(this.#order, index + 1);
      this.#spare = grow(this.#spare, index + 1);
    }
    this.#sources[index] = source;
    this.#items[index] = item;
    this.#order[index] = index;
    this.#keys[KEY_COUNT * index + RANK] = rank;
    this.#keys[KEY_COUNT * index + RENDER_ORDER] = sortable(renderOrder);
    this.#keys[KEY_COUNT * index + STAGE] = 0;
    this.placeLatest(depth, undefined);
  }

  /** Describes the latest item, a mesh. Its box is a matrix, and a centre and half size in that one's space. */
  describeLatest(matrices: Float64Array, at: number, extent: Float64Array, state: MaterialState): void {
    this.glass?.add(this, matrices, at, extent, state);
  }

  markTransmissive(nearestDepth: number): void {
    this.glass?.addAnywhere(this, nearestDepth);
  }

  placeLatest(depth: number, side: number | undefined): void {
    const index = this.count - 1;
    this.#keys[KEY_COUNT * index + NEARNESS] = sortable(-depth);
    this.#sides[index] = side;
  }

  repeatLatest(): void {
    const index = this.count - 1;
    this.add(this.#sources[index]!, this.#items[index], 0, 0, 0);
    this.#keys.copyWithin(KEY_COUNT * (index + 1), KEY_COUNT * index, KEY_COUNT * (index + 1));
  }

  isOnTop(index: number): boolean {
    return this.#keys[KEY_COUNT * index + RENDER_ORDER] > sortable(ON_TOP_ORDER / 2) >>> 0;
  }

  itemOf(index: number): number {
    return this.#items[index];
  }

  /** The index of the item that has this place in the sorted list. */
  indexAt(place: number): number {
    return this.#order[place];
  }

  /** Whether an item comes before one of another list, stages aside. */
  precedes(index: number, other: BlendList, otherIndex: number): boolean {
    let key = RENDER_ORDER;
    while (key > RANK && this.#keys[KEY_COUNT * index + key] === other.#keys[KEY_COUNT * otherIndex + key]) key--;
    return this.#keys[KEY_COUNT * index + key] < other.#keys[KEY_COUNT * otherIndex + key];
  }

  /** An earlier stage is drawn first, whatever its other keys. */
  setStage(index: number, stage: number): void {
    this.#keys[KEY_COUNT * index + STAGE] = stage;
  }

  /** Has each item that remains drawn in its turn, or only those that come before one layer of glass. */
  drain(round?: number): void {
    if (this.#drawn < 0) this.sort();
    const lastStage = round === undefined ? Infinity : this.glass!.lastStageOf(round);
    while (this.#drawn < this.count) {
      const index = this.#order[this.#drawn];
      if (this.#keys[KEY_COUNT * index + STAGE] > lastStage) return;
      this.sorted?.drawBefore(this.#drawn);
      this.#drawn++;
      this.#sources[index]!.drawBlended(this.#items[index], this.#sides[index]);
      this.#sources[index] = undefined;
    }
    this.sorted?.drawBefore(this.count);
  }

  sort(): void {
    for (let key = 0; key < KEY_COUNT; key++) {
      this.#sortBy(key);
      if (key === NEARNESS) this.glass?.assignStages(this, this.#order);
    }
    this.#drawn = 0;
    this.sorted?.begin(this);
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
