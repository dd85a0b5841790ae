import { effectiveMaterial } from '../materials/effective-material';
import { AFFINE_LENGTH, SPHERE_LENGTH, boundingSphere, isMirrored } from '../math/affine';
import type { Owner } from '../math/checks';
import { grow } from '../math/grow';
import { Bin, compareBins, type BinKey } from './bin';

let lastStamp = 0;

/** Placed meshes as rows of typed arrays, sorted into bins. A frame reads these, and never walks a tree. */
export abstract class BinTable {
  /** From each row's own space to the world's. */
  matrices = new Float32Array(0);
  /** Around each row's mesh, in the world. */
  spheres = new Float32Array(0);
  /** Each row's layers, or 0 while it is hidden. */
  masks = new Uint32Array(0);
  /** Settles the order of transparent rows at one depth. */
  ranks = new Uint32Array(0);
  /** A number that no other row or moment shares. A view that has sent this stamp holds the row as it is. */
  stamps = new Float64Array(0);
  /** In drawing order, once `tidy` has run. */
  bins: Bin[] = [];
  /** How many rows are in bins. */
  size = 0;
  readonly #binOf: (Bin | undefined)[] = [];
  #placeInBin = new Uint32Array(0);
  /** By mesh, then by material. A posed primitive shares with no other, so its bin is filed under its pose. */
  readonly #lookup = new Map<object, Map<object | undefined, Bin[]>>();
  #sorted = true;

  /** Names what draws a row, for messages. */
  abstract drawer(slot: number): Owner;

  /** Files a row whose matrix is new under `key`. If the key has changed since last time, `unfile` comes first. */
  file(slot: number, key: BinKey): void {
    const mirrored = isMirrored(this.matrices, slot * AFFINE_LENGTH);
    let bin = this.#binOf[slot];
    if (bin?.mirrored !== mirrored) {
      this.unfile(slot);
      bin = this.#binOf[slot] = this.#binFor(key, mirrored);
      this.#placeInBin[slot] = bin.size;
      bin.slots[bin.size++] = slot;
      this.size++;
    }
    this.#bound(slot, bin);
    this.stamps[slot] = ++lastStamp;
  }

  unfile(slot: number): void {
    const bin = this.#binOf[slot];
    if (!bin) return;
    const place = this.#placeInBin[slot];
    const moved = (bin.slots[place] = bin.slots[--bin.size]);
    this.#placeInBin[moved] = place;
    this.#binOf[slot] = undefined;
    this.size--;
  }

  /** Drops empty bins, and catches up with edits to meshes and materials. */
  tidy(): void {
    const { bins } = this;
    let kept = 0;
    for (let i = 0; i < bins.length; i++) {
      const bin = bins[i];
      if (!bin.size) {
        this.#forget(bin);
        continue;
      }
      bins[kept++] = bin;
      if (bin.measure()) for (let place = 0; place < bin.size; place++) this.#bound(bin.slots[place], bin);
      const variant = effectiveMaterial(bin.mesh, bin.material)?.variant ?? '';
      if (variant !== bin.variant) this.#sorted = false;
      bin.variant = variant;
    }
    if (kept < bins.length) bins.length = kept;
    if (!this.#sorted) bins.sort(compareBins);
    this.#sorted = true;
  }

  /** Makes room for the row `slot`, which is at most one past the last. */
  protected reserve(slot: number): void {
    if (slot < this.#binOf.length) return;
    const rows = this.#binOf.push(undefined);
    this.matrices = grow(this.matrices, rows * AFFINE_LENGTH);
    this.spheres = grow(this.spheres, rows * SPHERE_LENGTH);
    this.masks = grow(this.masks, rows);
    this.ranks = grow(this.ranks, rows);
    this.stamps = grow(this.stamps, rows);
    this.#placeInBin = grow(this.#placeInBin, rows);
  }

  #bound(slot: number, bin: Bin): void {
    boundingSphere(this.spheres, slot * SPHERE_LENGTH, this.matrices, slot * AFFINE_LENGTH, bin.extent);
  }

  #binFor(key: BinKey, mirrored: boolean): Bin {
    let byMaterial = this.#lookup.get(key.pose ?? key.mesh);
    if (!byMaterial) this.#lookup.set(key.pose ?? key.mesh, (byMaterial = new Map()));
    let candidates = byMaterial.get(key.material);
    if (!candidates) byMaterial.set(key.material, (candidates = []));
    for (const bin of candidates) if (bin.matches(key, mirrored)) return bin;

    const bin = new Bin(key, mirrored);
    candidates.push(bin);
    this.bins.push(bin);
    this.#sorted = false;
    return bin;
  }

  #forget(bin: Bin): void {
    const byMaterial = this.#lookup.get(bin.pose ?? bin.mesh)!;
    const candidates = byMaterial.get(bin.material)!;
    candidates.splice(candidates.indexOf(bin), 1);
    if (!candidates.length) byMaterial.delete(bin.material);
    if (!byMaterial.size) this.#lookup.delete(bin.pose ?? bin.mesh);
  }
}
