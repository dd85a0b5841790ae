import { Asset, evict, OWNER, VERSION } from '../assets/asset';
import { EditWatch } from '../assets/recent-edits';
import { nextVersion, type Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { samplingVersion } from '../textures/sampling-version';
import type { Bin } from './bin';
import type { Section } from './section';

/** One placed mesh among merged ones. */
export interface Part {
  readonly bin: Bin;
  readonly material: Material;
}

/**
 * Bins of different small meshes that draw alike. A device keeps their vertices in one buffer, so they share draws,
 * and a frame looks at none of them until one is edited. Each row has a slot. No bin joins later, and one that leaves
 * frees no room, so neither moves the others.
 */
export class MergedBins extends Asset {
  readonly topology = 'triangles';
  readonly state: MaterialState;
  readonly renderOrder: number;
  readonly castShadow: boolean;
  readonly mirrored: boolean;
  readonly section: Section | undefined;
  /** By slot. A slot whose bin has left has no part, and its row is −1. */
  readonly parts: (Part | undefined)[];
  readonly rows: Int32Array;
  /** Changes when a part leaves, or its material's values may have changed. */
  partsVersion = nextVersion();
  override readonly [OWNER]: Mesh;
  #count: number;
  readonly #mergedAt: Version = nextVersion();
  readonly #edits: EditWatch;
  #samplingVersion = samplingVersion();
  readonly #onLeave: (bin: Bin) => void;

  constructor(bins: readonly Bin[], onLeave: (bin: Bin) => void) {
    super('Mesh');
    const [first] = bins;
    const parts = bins.map((bin) => ({ bin, material: effectiveMaterial(bin.mesh, bin.material)! }));
    this.state = first.state!;
    this.renderOrder = first.renderOrder;
    this.castShadow = first.castShadow;
    this.mirrored = first.mirrored;
    this.section = first.section;
    this.parts = parts.flatMap((part) => new Array<Part>(part.bin.size).fill(part));
    this.rows = Int32Array.from(bins.flatMap(({ rows, size }) => rows.slice(0, size)));
    this[OWNER] = first.mesh;
    this.#count = this.rows.length;
    this.#edits = new EditWatch(parts.flatMap(({ bin, material }) => [bin.mesh, material]));
    this.#onLeave = onLeave;
    for (const bin of bins) bin.merged = this;
  }

  override toString(): string {
    return `${this[OWNER]} and the meshes that are drawn with it`;
  }

  /** Whether enough of its slots are in use to be worth their memory, and no cap needs them drawn one by one. */
  get isWorthKeeping(): boolean {
    return 2 * this.#count > this.rows.length && !this.section?.cap;
  }

  /** Lets go of the bins that no longer draw as they did. */
  update(): void {
    if (!this.#edits.poll() && this.#samplingVersion === samplingVersion()) return;
    this.#samplingVersion = samplingVersion();
    this.partsVersion = nextVersion();
    for (let slot = 0; slot < this.parts.length; slot++) {
      const part = this.parts[slot];
      if (part && !this.#stillFits(part)) this.remove(part.bin, slot);
    }
  }

  remove(bin: Bin, firstSlot = this.rows.indexOf(bin.rows[0])): void {
    for (let slot = firstSlot; this.parts[slot]?.bin === bin; slot++) {
      this.parts[slot] = undefined;
      this.rows[slot] = -1;
      this.#count--;
    }
    bin.merged = undefined;
    this.partsVersion = nextVersion();
    this.#onLeave(bin);
    if (!this.#count) evict(this);
  }

  #stillFits({ bin: { mesh, material: override }, material }: Part): boolean {
    if (mesh[VERSION] > this.#mergedAt || mesh.disposed || mesh.detail) return false;
    return effectiveMaterial(mesh, override) === material && !material.disposed && material[STATE] === this.state;
  }
}
