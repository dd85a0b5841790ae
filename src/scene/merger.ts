import { evict, VERSION } from '../assets/asset';
import { nextVersion, NO_VERSION } from '../base/version';
import { ATTRIBUTE_SIZES, type AttributeName } from '../geometry/geometry';
import type { Mesh } from '../geometry/mesh';
import { quantizationOf } from '../geometry/quantization';
import { cornersOf } from '../geometry/topology';
import { effectiveMaterial } from '../materials/effective-material';
import { EXTENSION } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import type { Bin } from './bin';
import { MergedBins } from './merged-bins';

/** Fewer draws than this cost less than merging them would. */
const LEAST_BINS = 32;
/** These bound what is uploaded again when merged bins are given up. */
const MOST_BINS = 512;
const MOST_VERTICES = 2 ** 19;
/** A larger mesh keeps the device busy for longer than its draw takes to issue. */
const LARGEST_MESH = 4096;
/** Merging copies a mesh for each use, so one with more uses is left to instancing. */
const MOST_USES = 4;
/** Merged bins take a texture slot. With more maps than this, a material might have none to spare. */
const MOST_MAPS = 8;
/** A mesh that has left merged bins waits this many updates or more, so that what keeps changing stays out. */
const REVIEW_PERIOD = 128;

/** What the merger needs of its table. */
interface Table {
  /** The bins that are drawn one by one. */
  readonly bins: Bin[];
  readonly merged: MergedBins[];
  /** How many rows draw the mesh with no pose, if that is at most `limit`, or else any greater number. */
  countUses(mesh: Mesh, limit: number): number;
  /** Takes back a bin that was merged. */
  unmerge(bin: Bin): void;
}

/** Decides which of a table's bins are merged. It reads nothing of a device, so every backend draws in one order. */
export class Merger {
  readonly #table: Table;
  /** The meshes that have been merged. */
  readonly #known = new WeakSet<Mesh>();
  #updates = 0;
  #reviewedAt = NO_VERSION;
  #anyWaits = false;
  readonly #onLeave = (bin: Bin): void => this.#table.unmerge(bin);

  constructor(table: Table) {
    this.#table = table;
  }

  /** Gives back to the table the bins that can't stay merged. */
  sift(): void {
    const { merged } = this.#table;
    for (let i = merged.length - 1; i >= 0; i--) {
      merged[i].update();
      if (merged[i].isWorthKeeping) continue;
      const [spent] = merged.splice(i, 1);
      spent.parts.forEach((part, slot) => {
        if (!part) return;
        this.#known.delete(part.bin.mesh);
        spent.remove(part.bin, slot);
      });
    }
  }

  /** Merges what it can of the table's bins, which must be sorted, and says whether it did. */
  merge(binsHaveChanged: boolean): boolean {
    const { bins } = this.#table;
    const reviews = ++this.#updates % REVIEW_PERIOD === 0;
    const looks = bins.length >= LEAST_BINS && (binsHaveChanged || (reviews && this.#anyWaits));
    const hasMerged = looks && this.#mergeReady(bins);
    if (reviews) this.#reviewedAt = nextVersion();
    return hasMerged;
  }

  #mergeReady(bins: Bin[]): boolean {
    const able = bins.filter((bin) => isMergeable(bin) && this.#table.countUses(bin.mesh, MOST_USES) <= MOST_USES);
    const isReady = ({ mesh, changedAt }: Bin): boolean =>
      !this.#known.has(mesh) || Math.max(changedAt, mesh[VERSION]) < this.#reviewedAt;
    const ready = able.filter(isReady);
    this.#anyWaits = ready.length < able.length;
    if (ready.length < LEAST_BINS) return false;

    const groups = groupAlike(ready).flatMap(divide).filter((group) => group.length >= LEAST_BINS);
    for (const group of groups) {
      for (const { mesh } of group) {
        this.#known.add(mesh);
        // Any copy that it has of its own would be a second one.
        evict(mesh);
      }
      this.#table.merged.push(new MergedBins(group, this.#onLeave));
    }
    let kept = 0;
    for (const bin of bins) if (!bin.merged) bins[kept++] = bin;
    bins.length = kept;
    return groups.length > 0;
  }
}

/** Only what is solid can be drawn in any order. A custom shader may read attributes and textures of its own. */
function isMergeable({ mesh, material: override, state, pose, section }: Bin): boolean {
  if (!state?.depthTest || !state.depthWrite || state.isTransparent || state.transmits) return false;
  const material = effectiveMaterial(mesh, override)!;
  if (pose || section?.cap || material[EXTENSION] || material.disposed || state.maps.length > MOST_MAPS) return false;
  return cornersOf(mesh.topology) === 3 && mesh.vertexCount <= LARGEST_MESH && !mesh.detail && !mesh.disposed;
}

/** Groups bins that can share a pipeline. In each group, those with one material lie side by side. */
function groupAlike(bins: readonly Bin[]): Bin[][] {
  const states: (MaterialState | undefined)[] = [];
  const groups = new Map<string, Bin[]>();
  for (const bin of bins) {
    const { state, renderOrder, castShadow, mirrored, section, mesh } = bin;
    if (!states.includes(state)) states.push(state);
    const key = [states.indexOf(state), renderOrder, castShadow, mirrored, section?.id, layoutOf(mesh)].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(bin);
  }
  const materialId = ({ mesh, material }: Bin): number => effectiveMaterial(mesh, material)!.id;
  return [...groups.values()].map((group) => group.sort((a, b) => materialId(a) - materialId(b)));
}

/** It is the same for meshes whose vertices a device lays out alike. */
function layoutOf({ geometry }: Mesh): string {
  const arrays = (Object.keys(ATTRIBUTE_SIZES) as AttributeName[]).map((name) => geometry[name]);
  return arrays.map((values) => values && (quantizationOf(values) ?? 'float')).join();
}

/** Cuts a group into pieces of about one size, within the limits. */
function divide(bins: Bin[]): Bin[][] {
  const vertices = bins.reduce((sum, { mesh, size }) => sum + mesh.vertexCount * size, 0);
  if (bins.length <= MOST_BINS && vertices <= MOST_VERTICES) return [bins];
  const half = bins.length >> 1;
  return [...divide(bins.slice(0, half)), ...divide(bins.slice(half))];
}
