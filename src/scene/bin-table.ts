import { nextVersion } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { AFFINE_LENGTH, SPHERE_LENGTH, boundingSphere, isMirrored } from '../math/affine';
import type { Owner } from '../math/checks';
import { grow } from '../math/grow';
import { LEAST_FOR_REGIONS, Regions } from '../math/regions';
import { Bin, compareBins, type BinKey } from './bin';
import type { MergedBins } from './merged-bins';
import type { Merger } from './merger';
import type { Section } from './section';

/** Placed meshes as rows of typed arrays, sorted into bins. A frame reads these, and never walks a tree. */
export abstract class BinTable {
  /** From each row's own space to the world's, in doubles. */
  matrices = new Float64Array(0);
  /** Around each row's mesh, in the world. */
  spheres = new Float64Array(0);
  /** Each row's layers, or 0 while it is hidden. */
  masks = new Uint32Array(0);
  /** Settles the order of transparent rows at one depth. */
  ranks = new Uint32Array(0);
  /** The version of each row that is in a bin. */
  versions = new Float64Array(0);
  /** Those that are not merged. They are in drawing order once `updateBins` has run. */
  readonly bins: Bin[] = [];
  readonly merged: MergedBins[] = [];
  /** How many times `updateBins` has run. */
  updates = 0;
  /** How many rows are in bins. */
  size = 0;
  /** Set by a table whose rows last from frame to frame. */
  protected merger: Merger | undefined;
  readonly #binOf: (Bin | undefined)[] = [];
  #placeInBin = new Uint32Array(0);
  /** By mesh, then by material. A posed primitive shares with no other, so its bin is found by its pose. */
  readonly #lookup = new Map<object, Map<object | undefined, Bin[]>>();
  #sorted = true;
  #allBins: Bin[] | undefined;
  #allAreSorted = false;

  /** Names what draws a row, for messages. */
  abstract ownerOf(row: number): Owner;

  /** Merged ones too, as of the last `updateBins`. */
  allBins(inDrawingOrder = false): readonly Bin[] {
    if (!this.merged.length) return this.bins;
    if (!this.#allBins) {
      const merged = this.merged.flatMap(({ parts }) => parts.flatMap((part) => part?.bin ?? []));
      this.#allBins = [...new Set([...this.bins, ...merged])];
      this.#allAreSorted = false;
    }
    if (inDrawingOrder && !this.#allAreSorted) this.#allBins.sort(compareBins);
    this.#allAreSorted ||= inDrawingOrder;
    return this.#allBins;
  }

  /** How many rows draw the mesh with no pose, if that is at most `limit`, or else any greater number. */
  countUses(mesh: Mesh, limit: number): number {
    let uses = 0;
    for (const bins of this.#lookup.get(mesh)!.values()) {
      for (const { size } of bins) uses += size;
      if (uses > limit) break;
    }
    return uses;
  }

  /** Takes back a bin that was merged. */
  unmerge(bin: Bin): void {
    bin.changedAt = nextVersion();
    this.bins.push(bin);
    this.#sorted = false;
  }

  /** Puts a row whose matrix is new in the bin for `key`. If its key has changed, call `removeFromBin` first. */
  putInBin(row: number, key: BinKey, section?: Section): void {
    const mirrored = isMirrored(this.matrices, row * AFFINE_LENGTH);
    let bin = this.#binOf[row];
    if (!bin?.fits(mirrored, section)) {
      this.removeFromBin(row);
      bin = this.#binOf[row] = this.#binFor(key, mirrored, section);
      bin.merged?.remove(bin);
      this.#placeInBin[row] = bin.size;
      bin.rows[bin.size++] = row;
      this.size++;
    }
    this.#updateSphere(row, bin);
    this.versions[row] = nextVersion();
  }

  removeFromBin(row: number): void {
    const bin = this.#binOf[row];
    if (!bin) return;
    const place = this.#placeInBin[row];
    bin.merged?.remove(bin);
    bin.regions?.touch(place);
    const lastRow = bin.rows[--bin.size];
    bin.rows[place] = lastRow;
    this.#placeInBin[lastRow] = place;
    this.#binOf[row] = undefined;
    this.size--;
  }

  /** Drops empty bins, and catches up with edits to meshes, materials and poses. */
  updateBins(): void {
    const { bins } = this;
    let kept = 0;
    this.updates++;
    this.merger?.sift();
    for (let i = 0; i < bins.length; i++) {
      const bin = bins[i];
      if (!bin.size) {
        this.#forget(bin);
        continue;
      }
      bins[kept++] = bin;
      if (bin.updateExtent()) for (let place = 0; place < bin.size; place++) this.#updateSphere(bin.rows[place], bin);
      if (bin.updateState()) this.#sorted = false;
      if (bin.size >= LEAST_FOR_REGIONS) (bin.regions ??= new Regions()).update(bin, this.spheres);
      else bin.regions = undefined;
    }
    const haveChanged = !this.#sorted || kept < bins.length;
    if (kept < bins.length) bins.length = kept;
    if (!this.#sorted) bins.sort(compareBins);
    if (this.merger?.merge(!this.#sorted) || haveChanged) this.#allBins = undefined;
    this.#sorted = true;
  }

  /** Makes room for a row that is at most one past the last. */
  protected reserve(row: number): void {
    if (row < this.#binOf.length) return;
    const rows = this.#binOf.push(undefined);
    this.matrices = grow(this.matrices, rows * AFFINE_LENGTH);
    this.spheres = grow(this.spheres, rows * SPHERE_LENGTH);
    this.masks = grow(this.masks, rows);
    this.ranks = grow(this.ranks, rows);
    this.versions = grow(this.versions, rows);
    this.#placeInBin = grow(this.#placeInBin, rows);
  }

  #updateSphere(row: number, bin: Bin): void {
    const { placement, extent } = bin;
    if (placement) boundingSphere(this.spheres, row * SPHERE_LENGTH, placement, 0, extent);
    else boundingSphere(this.spheres, row * SPHERE_LENGTH, this.matrices, row * AFFINE_LENGTH, extent);
    this.spheres[row * SPHERE_LENGTH + 3] += bin.margin;
    bin.regions?.touch(this.#placeInBin[row]);
  }

  #binFor(key: BinKey, mirrored: boolean, section: Section | undefined): Bin {
    let byMaterial = this.#lookup.get(key.pose ?? key.mesh);
    if (!byMaterial) this.#lookup.set(key.pose ?? key.mesh, (byMaterial = new Map()));
    let candidates = byMaterial.get(key.material);
    if (!candidates) byMaterial.set(key.material, (candidates = []));
    for (const bin of candidates) if (bin.matches(key, mirrored, section)) return bin;

    const bin = new Bin(key, mirrored, section);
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
