import { NO_VERSION } from '../../base/version';
import { STATE, type Material } from '../../materials/material';
import type { MaterialState } from '../../materials/material-state';
import { AFFINE_LENGTH, SPHERE_LENGTH } from '../../math/affine';
import type { Bin } from '../../scene/bin';
import type { BinTable } from '../../scene/bin-table';
import { Batch } from './batch';
import type { BlendSource } from './blend-list';
import { deformerOf, type ShaderDeformer } from './deformer';
import { sidesInOrder, type DrawContext } from './draw-context';
import { WrittenRun, type InstanceRecords } from './instance-records';
import { BY_RECORD, recordFlags } from './placement';
import type { RangeHolder } from './record-ranges';

const oneRow = new Uint32Array(1);

/** Draws the rows of one bin in one view, as instances. */
export class BinBatch extends Batch implements BlendSource, RangeHolder {
  rangeStart = 0;
  rangeLayout = NO_VERSION;
  readonly #context: DrawContext;
  readonly #records: InstanceRecords;
  readonly #table: BinTable;
  readonly #bin: Bin;
  readonly #deformer: ShaderDeformer | undefined;
  #state!: MaterialState;
  #whole: WrittenRun | undefined;

  constructor(context: DrawContext, records: InstanceRecords, table: BinTable, bin: Bin) {
    super(bin.mirrored);
    this.#context = context;
    this.#records = records;
    this.#table = table;
    this.#bin = bin;
    this.#deformer = deformerOf(bin.pose);
    this.section = bin.section;
  }

  /** It throws if the bin can't be drawn. */
  refresh(bin: Bin, material: Material): void {
    this.mirrored = bin.mirrored;
    this.#state = material[STATE];
    this.update(this.#context, bin.mesh, material, BY_RECORD, this.#deformer);
  }

  /** Draws the rows from `rows[start]` up to `rows[end]`, with records from the cursor on. */
  addRows(rows: Uint32Array, start: number, end: number, sides?: number): void {
    const records = this.#records;
    const flags = recordFlags(this.materialRow, this.#bin.receiveShadow, sides);
    const { placement, regions, size } = this.#bin;
    const isWhole = !!regions && end - start === size;
    this.#context.draws.addRecords(this.draw, records.buffer, records.cursor, end - start);
    if (this.section) this.addCaps(this.#context.draws, records.buffer, records.cursor, end - start);
    if (this.#deformer) {
      for (let i = start; i < end; i++) {
        records.writeMatrix(placement ?? this.#table.matrices, placement ? 0 : rows[i] * AFFINE_LENGTH, flags);
      }
    } else if (isWhole && records.holds((this.#whole ??= new WrittenRun()), regions.version, flags)) {
      // A large bin that stays still and wholly in view is spared a look at each of its rows.
      records.cursor += size;
    } else {
      records.write(this.#table, rows, start, end, flags);
    }
  }

  /** Leaves the same rows to be drawn one by one, among all else that is blended. */
  sortRows(rows: Uint32Array, start: number, end: number, renderOrder: number): void {
    const { blended, view } = this.#context;
    const { matrices, spheres, ranks } = this.#table;
    const { placement, extent } = this.#bin;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      blended.add(this, row, renderOrder, view.depthOf(spheres, row * SPHERE_LENGTH), ranks[row]);
      blended.describeLatest(placement ?? matrices, placement ? 0 : row * AFFINE_LENGTH, extent, this.#state);
    }
  }

  drawBlended(row: number, side?: number): void {
    const sides = sidesInOrder(this.#state, this.#bin.extent);
    oneRow[0] = row;
    for (let i = 0; i < sides.length; i++) if (!side || side === sides[i]) this.addRows(oneRow, 0, 1, sides[i]);
  }
}
