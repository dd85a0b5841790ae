import { nextVersion } from '../base/version';
import { SPHERE_LENGTH } from './affine';
import { INSIDE, OUTSIDE, type Frustum } from './frustum';
import { grow } from './grow';

/** A shorter list is as quick to test whole. */
export const LEAST_FOR_REGIONS = 512;
/** A centre and a half size. */
export const EXTENT_LENGTH = 6;

const LARGEST_REGION = 128;
/** Regions cost more than they save while many of their spheres move, and are used again after this many updates. */
const QUIET_UPDATES = 8;

/** A list whose places, from 0 up to `size`, each name a row of `spheres`. */
export interface SphereList {
  readonly rows: ArrayLike<number>;
  readonly size: number;
}

const least = new Float64Array(3);
const most = new Float64Array(3);
/** A bit for each place that a search has found. All are clear between searches. */
let found = new Int32Array(0);
/** Where each region lies. */
let sides = new Uint8Array(0);

/**
 * Groups the places of a long list by where their spheres lie, so that a frustum passes or skips a whole group with one
 * test. It gives just the result that testing each sphere would, in the same order.
 */
export class Regions {
  /** Of the list and its spheres, as of the last `update`. */
  version = nextVersion();
  /** While this is false, the members below mean nothing. */
  isUsable = false;
  count = 0;
  extents = new Float64Array(0);
  /** The places of region `i` run from `places[starts[i]]` up to `places[starts[i + 1]]`. Some may be past the end. */
  places = new Uint32Array(0);
  starts = new Uint32Array(1);
  /** Around all the regions. Until they are formed again, it only grows. */
  readonly #around = new Float64Array(SPHERE_LENGTH);
  #regionOf = new Uint32Array(0);
  #isStale = new Uint8Array(0);
  #touches = 0;
  #quietUpdates = 0;
  /** The sum of the regions' sizes, now and when they were formed. */
  #spread = 0;
  #firstSpread = 0;
  /** How many regions have been measured since then. It keeps the cost of forming them in step with the edits. */
  #measured = 0;

  /** Places from this one on were added after the regions were formed, and are in none. */
  get groupedCount(): number {
    return this.places.length;
  }

  /** Says that a place has another sphere now. */
  touch(place: number): void {
    this.#touches++;
    if (this.isUsable && place < this.groupedCount) this.#isStale[this.#regionOf[place]] = 1;
  }

  update(list: SphereList, spheres: Float64Array): void {
    const touches = this.#touches;
    const wasUsable = this.isUsable;
    this.#touches = 0;
    if (touches) this.version = nextVersion();
    this.#quietUpdates = touches * LARGEST_REGION > list.size ? 0 : this.#quietUpdates + 1;
    this.isUsable = this.#quietUpdates >= QUIET_UPDATES;
    if (!this.isUsable || (wasUsable && !touches)) return;
    if (!wasUsable) this.#isStale.fill(1);
    this.#measureStale(list, spheres);
    const hasResized = Math.abs(list.size - this.groupedCount) > list.size / 8;
    if (hasResized || (this.#spread > 2 * this.#firstSpread && this.#measured > this.count)) this.#form(list, spheres);
  }

  /** Writes the rows that may be in view to `out`, from `end` on, and gives their new end. */
  cull(frustum: Frustum, list: SphereList, spheres: Float64Array, out: Uint32Array, end: number): number {
    const { rows, size } = list;
    let place = 0;
    if (frustum.contains(this.#around)) {
      for (const grouped = Math.min(this.groupedCount, size); place < grouped; place++) out[end++] = rows[place];
    } else if (3 * this.#locateAll(frustum) < size) {
      // A search reads the spheres out of order, and so pays only where it skips most of them.
      end = this.#search(frustum, list, spheres, out, end);
      place = this.groupedCount;
    }
    const firstUntested = end;
    for (; place < size; place++) out[end++] = rows[place];
    return frustum.filter(spheres, out, firstUntested, end);
  }

  /** Fills `sides`, and gives the number of places in the regions that are not outside. */
  #locateAll(frustum: Frustum): number {
    const { starts } = this;
    let places = 0;
    sides = grow(sides, this.count);
    for (let region = 0; region < this.count; region++) {
      sides[region] = frustum.locate(this.extents, region * EXTENT_LENGTH);
      if (sides[region] !== OUTSIDE) places += starts[region + 1] - starts[region];
    }
    return places;
  }

  #search(frustum: Frustum, { rows, size }: SphereList, spheres: Float64Array, out: Uint32Array, end: number): number {
    const { places, starts } = this;
    const bits = (found = grow(found, (size >> 5) + 1));
    for (let region = 0; region < this.count; region++) {
      const side = sides[region];
      for (let i = starts[region], last = side === OUTSIDE ? i : starts[region + 1]; i < last; i++) {
        const place = places[i];
        if (place >= size) continue;
        if (side === INSIDE || frustum.intersects(spheres, rows[place] * SPHERE_LENGTH)) bits[place >> 5] |= 1 << place;
      }
    }
    for (let word = 0; word <= size >> 5; word++) {
      for (let rest = bits[word]; rest; rest &= rest - 1) out[end++] = rows[32 * word + 31 - Math.clz32(rest & -rest)];
      bits[word] = 0;
    }
    return end;
  }

  #form(list: SphereList, spheres: Float64Array): void {
    this.places = Uint32Array.from({ length: list.size }, (_, place) => place);
    this.#regionOf = new Uint32Array(list.size);
    this.count = 0;
    this.#enclose(list, spheres, 0, list.size, 0);
    for (let axis = 0; axis < 3; axis++) this.#around[axis] = (least[axis] + most[axis]) / 2;
    this.#around[3] = 0;
    this.#divide(list, spheres, 0, list.size);
    this.extents = new Float64Array(this.count * EXTENT_LENGTH);
    this.#isStale = new Uint8Array(this.count).fill(1);
    this.#measureStale(list, spheres);
    this.#firstSpread = this.#spread;
    this.#measured = 0;
  }

  /** Cuts a run of places across the middle of its longest side, until each piece is small enough for a region. */
  #divide(list: SphereList, spheres: Float64Array, start: number, end: number): void {
    const { places } = this;
    if (end - start <= LARGEST_REGION) {
      for (let i = start; i < end; i++) this.#regionOf[places[i]] = this.count;
      this.starts = grow(this.starts, this.count + 2);
      this.starts[++this.count] = end;
      return;
    }
    this.#enclose(list, spheres, start, end, 0);
    let axis = 0;
    for (let other = 1; other < 3; other++) if (most[other] - least[other] > most[axis] - least[axis]) axis = other;
    const middle = (least[axis] + most[axis]) / 2;
    let cut = start;
    for (let i = start; i < end; i++) {
      const place = places[i];
      if (!(spheres[list.rows[place] * SPHERE_LENGTH + axis] < middle)) continue;
      places[i] = places[cut];
      places[cut++] = place;
    }
    if (cut === start || cut === end) cut = (start + end) >> 1;
    this.#divide(list, spheres, start, cut);
    this.#divide(list, spheres, cut, end);
  }

  #measureStale(list: SphereList, spheres: Float64Array): void {
    const { extents, starts } = this;
    this.#spread = 0;
    for (let region = 0, at = 0; region < this.count; region++, at += EXTENT_LENGTH) {
      if (this.#isStale[region]) {
        this.#enclose(list, spheres, starts[region], starts[region + 1], 1);
        for (let axis = 0; axis < 3; axis++) {
          extents[at + axis] = (most[axis] + least[axis]) / 2;
          extents[at + 3 + axis] = (most[axis] - least[axis]) / 2;
        }
        this.#surround(list, spheres, starts[region], starts[region + 1]);
        this.#isStale[region] = 0;
        this.#measured++;
      }
      this.#spread += Math.max(extents[at + 3] + extents[at + 4] + extents[at + 5], 0) || 0;
    }
  }

  /** Grows `#around` to hold the spheres of a run. */
  #surround({ rows, size }: SphereList, spheres: Float64Array, start: number, end: number): void {
    const around = this.#around;
    for (let i = start; i < end; i++) {
      if (this.places[i] >= size) continue;
      const at = rows[this.places[i]] * SPHERE_LENGTH;
      const x = spheres[at] - around[0], y = spheres[at + 1] - around[1], z = spheres[at + 2] - around[2];
      around[3] = Math.max(around[3], Math.sqrt(x * x + y * y + z * z) + Math.abs(spheres[at + 3]));
    }
  }

  /** Fills `least` and `most` for the spheres of a run, taking `share` of each radius. */
  #enclose({ rows, size }: SphereList, spheres: Float64Array, start: number, end: number, share: number): void {
    least.fill(Infinity);
    most.fill(-Infinity);
    for (let i = start; i < end; i++) {
      if (this.places[i] >= size) continue;
      const at = rows[this.places[i]] * SPHERE_LENGTH;
      const radius = share && spheres[at + 3];
      for (let axis = 0; axis < 3; axis++) {
        least[axis] = Math.min(least[axis], spheres[at + axis] - radius);
        most[axis] = Math.max(most[axis], spheres[at + axis] + radius);
      }
    }
  }
}
