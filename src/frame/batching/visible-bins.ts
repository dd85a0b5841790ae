import { outgrowsBounds, STATE } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { SPHERE_LENGTH } from '../../math/affine';
import { grow } from '../../math/grow';
import type { Bin } from '../../scene/bin';
import type { BinTable } from '../../scene/bin-table';
import type { ViewUniforms } from '../view-uniforms';
import { isDrawnIn, isSortedIn, sidesInOrder, type DrawContext } from './draw-context';
import { chooserOf, type LevelChooser } from './level-chooser';
import type { PassSetup } from './pass-setup';

type Culling = Pick<DrawContext, 'view' | 'content' | 'override'>;

/** A bin with more rows than this has records for those in view, in steps of this many. */
const RANGE_STEP = 2048;

/** A chooser, as it works on bins. */
export interface BinChooser extends LevelChooser {
  /** Culls the bins from `bins[first]` on that have its mesh, adds one for each level in view, and gives their end. */
  addBins(visible: VisibleBins, bins: readonly Bin[], first: number): number;
}

/** The result of culling one table: the bins that have any row in view, in drawing order, and those rows. */
export class VisibleBins {
  table: BinTable | undefined;
  culling!: Culling;
  /** The first `count` entries count, here and in the arrays below. */
  readonly bins: (Bin | undefined)[] = [];
  count = 0;
  /** The rows of bin `i` run from `rows[starts[i]]` up to `rows[starts[i + 1]]`. */
  rows = new Uint32Array(0);
  starts = new Uint32Array(1);
  /** Each opaque bin has a range of records with room for more than is in view, so that it seldom has to move. */
  ranges = new Uint32Array(0);
  /** The size of the ranges that lie between each visible bin and the one before it. */
  gaps = new Uint32Array(0);
  /** The size of all of the table's ranges. */
  opaqueRows = 0;
  /** How many records the table needs, with those ranges and its sorted rows. */
  records = 0;
  readonly #kind: PassSetup['kind'];
  #gap = 0;

  constructor(kind: PassSetup['kind']) {
    this.#kind = kind;
  }

  cull(table: BinTable | undefined, culling: Culling): void {
    const previousCount = this.count;
    this.table = table;
    this.culling = culling;
    this.count = this.opaqueRows = this.records = this.#gap = 0;
    if (table) this.#cullBins(table);
    this.bins.fill(undefined, this.count, previousCount);
  }

  /** How far in front of the camera the farthest of the rows may reach. */
  farthestDepth(view: ViewUniforms): number {
    let farthest = 0;
    for (let i = 0; i < this.starts[this.count]; i++) {
      const { spheres } = this.table!;
      const at = this.rows[i] * SPHERE_LENGTH;
      farthest = Math.max(farthest, view.depthOf(spheres, at) + spheres[at + 3]);
    }
    return farthest;
  }

  /** Visits the state of each visible bin. Bins are sorted by state, so it seldom visits one twice. */
  forEachState(visit: (state: MaterialState) => void): void {
    let last: MaterialState | undefined;
    for (let i = 0; i < this.count; i++) {
      const { state } = this.bins[i]!;
      if (state && state !== last) visit((last = state));
    }
  }

  isDrawn(bin: Bin): boolean {
    return isDrawnIn(this.#kind, bin.castShadow, this.culling.override?.[STATE] ?? bin.state);
  }

  /** Writes the bin's visible rows to `out`, from `start` on, and gives their end. */
  cullRows(bin: Bin, out: Uint32Array, start: number): number {
    const { view, content, override } = this.culling;
    const { spheres, masks: own } = this.table!;
    const { masks = own, layers } = content;
    const { rows, size, regions } = bin;
    let end = start;
    // One row is enough to ready what the whole bin needs.
    if (content.preparing) {
      if (bin.state) out[end++] = rows[0];
      return end;
    }
    // The bounds know nothing of how far the view's material moves vertices.
    const isBounded = !outgrowsBounds(override);
    if (isBounded && regions?.isUsable) {
      const inView = regions.cull(view.frustum, bin, spheres, out, start);
      for (let i = start; i < inView; i++) if (masks[out[i]] & layers) out[end++] = out[i];
      return end;
    }
    for (let place = 0; place < size; place++) if (masks[rows[place]] & layers) out[end++] = rows[place];
    return isBounded ? view.frustum.filter(spheres, out, start, end) : end;
  }

  /** Lists a bin whose visible rows, of `size` in all, have been written to `rows` as far as `end`. */
  add(bin: Bin, size: number, end: number): void {
    const { count } = this;
    const state = this.culling.override?.[STATE] ?? bin.state;
    const seen = end - this.starts[count];
    const isLarge = size > RANGE_STEP && !this.culling.content.preparing;
    const room = isLarge ? RANGE_STEP * Math.ceil(seen / RANGE_STEP) : size;
    const range = isSortedIn(this.#kind, state) ? 0 : Math.min(room, size);
    this.opaqueRows += range;
    this.records += range || Math.min(room, size) * sidesInOrder(state, bin.extent).length;
    this.#gap += seen ? 0 : range;
    if (!seen) return;
    if (count >= this.gaps.length) {
      this.gaps = grow(this.gaps, count + 1);
      this.ranges = grow(this.ranges, count + 1);
      this.starts = grow(this.starts, this.gaps.length + 1);
    }
    this.bins[count] = bin;
    this.ranges[count] = range;
    this.gaps[count] = this.#gap;
    this.starts[++this.count] = end;
    this.#gap = 0;
  }

  #cullBins(table: BinTable): void {
    // Merged bins are drawn by themselves, but only with their own materials.
    const bins = this.culling.override ? table.allBins(true) : table.bins;
    this.rows = grow(this.rows, table.size);
    for (let i = 0; i < bins.length; ) {
      const bin = bins[i];
      const chooser = bin.pose ? undefined : (chooserOf(bin.mesh) as BinChooser | undefined);
      if (chooser) {
        this.culling.content.choseLevels = true;
        i = chooser.addBins(this, bins, i);
        continue;
      }
      const start = this.starts[this.count];
      this.add(bin, bin.size, this.isDrawn(bin) ? this.cullRows(bin, this.rows, start) : start);
      i++;
    }
  }
}
