import { nextVersion, type Version } from '../base/version';
import type { Mesh } from '../geometry/mesh';
import { effectiveMaterial } from '../materials/effective-material';
import { MARGIN, REACH, STATE, type Material } from '../materials/material';
import { compareStates, type MaterialState } from '../materials/material-state';
import { boxToExtent, isMirrored } from '../math/affine';
import type { Box } from '../math/box';
import type { Regions } from '../math/regions';
import { DEFORMER, type Pose } from './seams';
import type { Section } from './section';

/** What decides whether two placed meshes can be instances of one draw. */
export interface BinKey {
  readonly mesh: Mesh;
  /** The override. The mesh's default is looked up each frame, so changing it moves nothing between bins. */
  readonly material: Material | undefined;
  readonly renderOrder: number;
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
  readonly pose: Pose | undefined;
}

/** The rows of a table that draw alike. */
export class Bin implements BinKey {
  readonly mesh: Mesh;
  readonly material: Material | undefined;
  readonly renderOrder: number;
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
  readonly pose: Pose | undefined;
  readonly section: Section | undefined;
  mirrored: boolean;
  /** The matrix of a skinned member, in place of its row's. `extent` is in its space, and `mirrored` follows it. */
  placement: Float64Array | undefined;
  /** The first `size` entries count. The array never shrinks, so refilling it allocates nothing. */
  readonly rows: number[] = [];
  size = 0;
  /** The centre and half size of what each member draws, in its own space. */
  readonly extent = new Float64Array(6);
  /** How far past that its points reach, in the world's units. */
  margin = 0;
  /** The state of the effective material when the bins were last sorted. */
  state: MaterialState | undefined;
  /** Set while it has enough rows for them. */
  regions: Regions | undefined;
  /** The `MergedBins` that draw it, if any do. It must leave them before its rows change. */
  merged: { remove(bin: Bin): void } | undefined;
  /** When it was made, last left merged bins, or last had another state. */
  changedAt: Version = nextVersion();
  #bounds: Box | undefined;
  #reach = 0;

  constructor(key: BinKey, mirrored: boolean, section: Section | undefined) {
    this.mesh = key.mesh;
    this.material = key.material;
    this.renderOrder = key.renderOrder;
    this.castShadow = key.castShadow;
    this.receiveShadow = key.receiveShadow;
    this.pose = key.pose;
    this.section = section;
    this.mirrored = mirrored;
    this.updateExtent();
  }

  /** Compares the rest of a key whose material and pose are known to be this bin's. */
  matches(key: BinKey, mirrored: boolean, section: Section | undefined): boolean {
    return (
      this.mesh === key.mesh &&
      this.fits(mirrored, section) &&
      this.renderOrder === key.renderOrder &&
      this.castShadow === key.castShadow &&
      this.receiveShadow === key.receiveShadow
    );
  }

  /** Whether a row whose own matrix is mirrored, or isn't, and that is cut by `section` can be a member. */
  fits(mirrored: boolean, section: Section | undefined): boolean {
    return (this.mirrored === mirrored || !!this.placement) && this.section === section;
  }

  /** Brings `extent` and `margin` up to date, and says whether they may have changed. */
  updateExtent(): boolean {
    const deformer = this.pose?.[DEFORMER];
    const bounds = deformer?.bound() ?? this.mesh.bounds;
    const material = effectiveMaterial(this.mesh, this.material);
    const reach = material?.[REACH] ?? 0;
    const margin = material?.[MARGIN] ?? 0;
    if (!this.pose && bounds === this.#bounds && reach === this.#reach && margin === this.margin) return false;
    this.margin = margin;
    this.placement = deformer?.placement;
    if (this.placement) this.mirrored = isMirrored(this.placement, 0);
    this.#bounds = bounds;
    this.#reach = reach;
    boxToExtent(this.extent, bounds, reach);
    return true;
  }

  /** Brings `state` up to date, and says whether it changed. */
  updateState(): boolean {
    const previous = this.state;
    this.state = effectiveMaterial(this.mesh, this.material)?.[STATE];
    if (this.state !== previous) this.changedAt = nextVersion();
    return this.state !== previous;
  }
}

/** Puts bins that can share a draw side by side. It reads nothing of a device, so every backend draws in one order. */
export function compareBins(a: Bin, b: Bin): number {
  return (
    a.renderOrder - b.renderOrder ||
    compareStates(a.state, b.state) ||
    (a.section?.id ?? 0) - (b.section?.id ?? 0) ||
    a.mesh.id - b.mesh.id ||
    +a.mirrored - +b.mirrored ||
    +!!a.pose - +!!b.pose ||
    (a.material?.id ?? 0) - (b.material?.id ?? 0)
  );
}
