import { outgrowsBounds, STATE } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { SPHERE_LENGTH } from '../../math/affine';
import { grow } from '../../math/grow';
import type { Bin } from '../../scene/bin';
import type { BinTable } from '../../scene/bin-table';
import type { ViewUniforms } from '../view-uniforms';
import { isDrawnIn, isSortedIn, sidesInOrder, type DrawContext } from './draw-context';
import type { PassSetup } from './pass-setup';

type Culling = Pick<DrawContext, 'view' | 'content' | 'override'>;

/** The result of culling one table: the bins that have any row in view, in drawing order, and those rows. */
export class VisibleBins {
  table: BinTable | undefined;
  /** The first `count` entries count, here and in the arrays below. */
  readonly bins: (Bin | undefined)[] = [];
  count = 0;
  /** The rows of bin `i` run from `rows[starts[i]]` up to `rows[starts[i + 1]]`. */
  rows = new Uint32Array(0);
  starts = new Uint32Array(1);
  /**
   * Each opaque bin has a range of records for all of its rows, in view or not, so that its draw stays the same as the
   * camera moves. This is the size of the ranges that lie between each visible bin and the one before it.
   */
  gaps = new Uint32Array(0);
  /** The size of all of the table's ranges. */
  opaqueRows = 0;
  /** How many records the table needs, with those ranges and its sorted rows. */
  records = 0;

  cull(table: BinTable | undefined, kind: PassSetup['kind'], culling: Culling): void {
    const previousCount = this.count;
    this.table = table;
    this.count = this.opaqueRows = this.records = 0;
    if (table) this.#cullBins(table, kind, culling);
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

  #cullBins(table: BinTable, kind: PassSetup['kind'], culling: Culling): void {
    const { bins } = table;
    const override = culling.override?.[STATE];
    this.rows = grow(this.rows, table.size);
    this.starts = grow(this.starts, bins.length + 1);
    this.gaps = grow(this.gaps, bins.length);
    let gap = 0;
    for (let i = 0; i < bins.length; i++) {
      const bin = bins[i];
      const state = override ?? bin.state;
      const range = isSortedIn(kind, state) ? 0 : bin.size;
      const start = this.starts[this.count];
      const end = isDrawnIn(kind, bin.castShadow, state) ? this.#cullRows(table, bin, start, culling) : start;
      this.opaqueRows += range;
      this.records += range || bin.size * sidesInOrder(state, bin.extent).length;
      if (end === start) {
        gap += range;
        continue;
      }
      this.bins[this.count] = bin;
      this.gaps[this.count] = gap;
      this.starts[++this.count] = end;
      gap = 0;
    }
  }

  /** Adds the bin's visible rows from `start` on, and gives their end. */
  #cullRows(table: BinTable, bin: Bin, start: number, { view, content, override }: Culling): number {
    const masks = content.masks ?? table.masks;
    const { rows, size } = bin;
    const visible = this.rows;
    let end = start;
    // One row is enough to ready what the whole bin needs.
    if (content.preparing) {
      if (bin.state) visible[end++] = rows[0];
      return end;
    }
    const layers = content.layers | 0;
    for (let place = 0; place < size; place++) {
      const row = rows[place];
      if (masks[row] & layers) visible[end++] = row;
    }
    // The bounds know nothing of how far the view's material moves vertices.
    return outgrowsBounds(override) ? end : view.frustum.filter(table.spheres, visible, start, end);
  }
}
