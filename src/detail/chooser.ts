import type { Lens, Sizes } from '../frame/batching/level-chooser';
import type { BinChooser, VisibleBins } from '../frame/batching/visible-bins';
import type { LevelSettings } from '../geometry/levels';
import type { Mesh } from '../geometry/mesh';
import { SPHERE_LENGTH } from '../math/affine';
import { grow } from '../math/grow';
import { Bin } from '../scene/bin';

/** The rows in view of the bins of one mesh, the level of each, and where each bin's rows end. */
let rows = new Uint32Array(0);
let chosen = new Uint8Array(0);
let ends = new Uint32Array(0);
const sizes = {} as { -readonly [Key in keyof Sizes]: Sizes[Key] | undefined };

/** Picks a level for each copy of a mesh. It keeps nothing from frame to frame, so a view has one picture. */
export class Chooser implements BinChooser {
  readonly #levels: LevelSettings<Mesh>['levels'];
  readonly #squaredLimits: Float64Array;
  /** For each bin, one that draws its rows at each level. */
  readonly #standIns = new WeakMap<Bin, Bin[]>();

  constructor(levels: LevelSettings<Mesh>['levels']) {
    this.#levels = levels;
    this.#squaredLimits = Float64Array.from(levels, ({ below }) => below * below);
  }

  /** It lists them level by level, so that bins that differ only in their materials' numbers still share draws. */
  addBins(visible: VisibleBins, bins: readonly Bin[], first: number): number {
    const { mesh, renderOrder } = bins[first];
    const { lens, preparing } = visible.culling.content;
    const { size, spheres } = visible.table!;
    rows = grow(rows, size);
    chosen = grow(chosen, size);
    ends = grow(ends, bins.length);
    // To ready every level, a bin gives one row to each.
    if (preparing) visible.rows = grow(visible.rows, visible.starts[visible.count] + (this.#levels.length + 2) * size);
    let last = first;
    for (let end = 0; bins[last]?.mesh === mesh && bins[last].renderOrder === renderOrder && !bins[last].pose; last++) {
      const start = end;
      end = ends[last] = visible.cullRows(bins[last], rows, start);
      sizes.mesh = mesh;
      sizes.spheres = spheres;
      sizes.extent = bins[last].extent;
      this.choose(lens, sizes as Sizes, rows, start, end, chosen);
    }
    sizes.mesh = sizes.spheres = undefined;

    for (let level = 0; level <= this.#levels.length; level++) {
      for (let i = first, at = 0; i < last; at = ends[i++]) {
        const bin = level ? this.#standInFor(bins[i], level) : bins[i];
        const start = visible.starts[visible.count];
        if (preparing) chosen.fill(level, at, ends[i]);
        const end = visible.isDrawn(bin) ? copyLevel(level, at, ends[i], visible.rows, start) : start;
        visible.add(bin, bins[i].size, end);
      }
    }
    return last;
  }

  choose(lens: Lens, of: Sizes, rows: Uint32Array, start: number, end: number, out: Uint8Array): void {
    const { mesh, spheres, extent } = of;
    const { eye, isParallel } = lens;
    const { min, max } = mesh.bounds;
    const limits = this.#squaredLimits;
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    // The spheres also allow for how far a material may move vertices, which is no part of the mesh's size.
    const diagonal = (max[0] - min[0]) ** 2 + (max[1] - min[1]) ** 2 + (max[2] - min[2]) ** 2;
    const scale = (lens.magnification ** 2 * diagonal) / (extent[3] ** 2 + extent[4] ** 2 + extent[5] ** 2);
    for (let i = start; i < end; i++) {
      const at = rows[i] * SPHERE_LENGTH;
      const x = spheres[at] - eyeX, y = spheres[at + 1] - eyeY, z = spheres[at + 2] - eyeZ;
      const size = scale * spheres[at + 3] * spheres[at + 3];
      // Distance, unlike depth, stays the same as the camera turns. All of these are squares.
      const distance = isParallel ? 1 : x * x + y * y + z * z;
      let level = 0;
      for (let k = 0; k < limits.length; k++) level += +(size < limits[k] * distance);
      out[i] = level;
    }
  }

  #standInFor(bin: Bin, level: number): Bin {
    const { mesh } = this.#levels[level - 1];
    const material = bin.material ?? mesh.material ?? bin.mesh.material;
    if (!this.#standIns.has(bin)) this.#standIns.set(bin, []);
    const standIns = this.#standIns.get(bin)!;
    if (!standIns[level] || standIns[level].material !== material) {
      standIns[level] = new Bin({ ...bin, mesh, material }, bin.mirrored, bin.section);
    }
    standIns[level].updateExtent();
    standIns[level].updateState();
    return standIns[level];
  }
}

/** Writes those of `rows[start]` up to `rows[end]` that have this level to `out`, from `to` on, and gives their end. */
function copyLevel(level: number, start: number, end: number, out: Uint32Array, to: number): number {
  const from = rows, levels = chosen;
  for (let at = start; at < end; at++) if (levels[at] === level) out[to++] = from[at];
  return to;
}
