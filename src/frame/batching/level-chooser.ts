import { vec3 } from 'gl-matrix';
import { CHOOSER } from '../../geometry/levels';
import type { Mesh } from '../../geometry/mesh';

/** How large things look in a view. Its shadow passes go by the same, so that each caster is the mesh that is seen. */
export interface Lens {
  readonly eye: Float64Array;
  readonly isParallel: boolean;
  /** The CSS pixels that a length of 1 spans: anywhere if it is parallel, and otherwise at a distance of 1. */
  readonly magnification: number;
}

/** The side of a mesh's levels of detail that the frame uses. */
export interface LevelChooser {
  /** Writes the level of each of `rows[start]` up to `rows[end]` to the same place in `out`. The mesh itself is 0. */
  choose(lens: Lens, sizes: Sizes, rows: Uint32Array, start: number, end: number, out: Uint8Array): void;
}

/** The spheres around copies of a mesh, and the extent that they were made from, which may be padded. */
export interface Sizes {
  readonly mesh: Mesh;
  readonly spheres: Float64Array;
  readonly extent: Float64Array;
}

export function isSameLens(a: Lens, b: Lens): boolean {
  return a.magnification === b.magnification && a.isParallel === b.isParallel && vec3.exactEquals(a.eye, b.eye);
}

export function chooserOf({ detail }: Mesh): LevelChooser | undefined {
  return detail?.[CHOOSER] as LevelChooser | undefined;
}
