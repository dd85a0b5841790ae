import { Asset, markEdited, VERSION } from '../assets/asset';
import type { Version } from '../base/version';
import { checkVector, invalid, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';
import type { Cap } from './seams';

/** A plane in the world. What lies on the side that `normal` points to is kept. */
export interface ClipPlane {
  readonly point: Numbers;
  readonly normal: Numbers;
}

/** For one node, with those of all above it. */
export const MAX_CLIP_PLANES = 8;
export const NO_PLANES: readonly ClipPlane[] = Object.freeze([]);

const PLANE_OPTIONS: OptionKinds<ClipPlane> = { point: 'object', normal: 'object' };

/** Gives frozen copies, whose normals are of length 1. */
export function checkClipPlanes(owner: Owner, planes: readonly ClipPlane[]): readonly ClipPlane[] {
  if (!Array.isArray(planes) || planes.length > MAX_CLIP_PLANES) {
    throw invalid(owner, 'clipPlanes', planes, `an array of up to ${MAX_CLIP_PLANES} of { point, normal }`);
  }
  return Object.freeze(planes.map((plane: ClipPlane) => ownPlane(`A clip plane of ${owner}`, plane)));
}

function ownPlane(owner: Owner, plane: ClipPlane): ClipPlane {
  checkOptions(owner, plane, PLANE_OPTIONS);
  const point = Array.from(checkVector(owner, 'point', plane.point, 3));
  const normal = Array.from(checkVector(owner, 'normal', plane.normal, 3));
  const length = Math.hypot(...normal);
  if (!length) throw invalid(owner, 'normal', normal, 'a direction');
  return Object.freeze({ point: Object.freeze(point), normal: Object.freeze(normal.map((each) => each / length)) });
}

/** The clip planes and the cap of one node. Moving a plane edits this, and leaves the scene's rows alone. */
export class Section extends Asset {
  #planes = NO_PLANES;
  #ownCap: Cap | undefined;
  #parent: Section | undefined;

  constructor() {
    super('Section');
  }

  get planes(): readonly ClipPlane[] {
    return this.#planes;
  }

  get ownCap(): Cap | undefined {
    return this.#ownCap;
  }

  /** The nearest section above this one, as of the scene's last update. The members below take that into account. */
  get parent(): Section | undefined {
    return this.#parent;
  }

  set parent(parent: Section | undefined) {
    if (parent !== this.#parent) markEdited(this);
    this.#parent = parent;
  }

  get planeCount(): number {
    return this.#planes.length + (this.#parent?.planeCount ?? 0);
  }

  get cap(): Cap | undefined {
    return this.#ownCap ?? this.#parent?.cap;
  }

  get version(): Version {
    return Math.max(this[VERSION], this.#parent?.version ?? 0);
  }

  set(planes: readonly ClipPlane[], cap: Cap | undefined): void {
    this.#planes = planes;
    this.#ownCap = cap;
    markEdited(this);
  }
}
