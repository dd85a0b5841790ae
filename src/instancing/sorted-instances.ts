import type { Draw } from '../backend/pass';
import { Snapshot } from '../base/snapshot';
import type { Version } from '../base/version';
import { BlendList, type BlendSource, type SortedItems } from '../frame/batching/blend-list';
import type { DrawContext } from '../frame/batching/draw-context';
import type { RecordBuffer } from '../gpu/record-buffer';
import { grow } from '../math/grow';
import { OverlapGrid } from './overlap-grid';

/** Instances that change pipeline no more often than this are drawn in plain order, which takes less work to find. */
const FEW_RUNS = 32;

/** One transparent instancer in one view. */
export interface SortedInstancer extends BlendSource {
  /** Of all that decides its items, their order and their records. */
  readonly version: Version;
  /** Adds an item for each instance in view. */
  listItems(list: BlendList): void;
  /** 0 or 1. Each kind of instance has a pipeline of its own. */
  kindOf(id: number): number;
  locate(id: number, grid: OverlapGrid, item: number): void;
}

/** Instances that follow one another, and share a draw. */
interface Run {
  draw: Draw;
  records: RecordBuffer;
  firstRecord: number;
  recordsEach: number;
  /** The places in the order of all instances at which it starts and ends. */
  start: number;
  end: number;
}

/**
 * The transparent instances of one view, from back to front. They are sorted and written again only once they or the
 * view have changed. Other frames only cut their runs where anything else must be drawn between them.
 */
export class SortedInstances implements SortedItems {
  #context!: DrawContext;
  /** The first `#count` have joined this frame. */
  readonly #instancers: SortedInstancer[] = [];
  #count = 0;
  readonly #versions = new Snapshot();
  readonly #list = new BlendList();
  /** For each item of the list: twice the number of its instancer, plus its kind. */
  #kinds = new Uint32Array(0);
  /** The items, before any were regrouped. */
  #backToFront = new Uint32Array(0);
  /** For each of the view's other items, in order, how many instances come before it. */
  #cuts = new Uint32Array(0);
  #cutCount = 0;
  /** The cuts for which instances were regrouped, if they were. */
  readonly #regroupedFor = new Snapshot();
  #isRegrouped = false;
  readonly #grid = new OverlapGrid();
  readonly #runs: Run[] = [];
  #runCount = 0;
  /** How many instances have been drawn, and the run that has the next. */
  #drawn = 0;
  #nextRun = 0;

  add(context: DrawContext, instancer: SortedInstancer): void {
    if (context.blended.sorted !== this) this.#count = 0;
    context.blended.sorted = this;
    this.#context = context;
    this.#instancers[this.#count++] = instancer;
  }

  /** For instancers, as each item's turn comes: it has `count` records from `firstRecord` on. */
  addRecords(draw: Draw, records: RecordBuffer, firstRecord: number, count: number): void {
    const latest = this.#runCount ? this.#runs[this.#runCount - 1] : undefined;
    if (latest?.draw === draw) {
      latest.end++;
      return;
    }
    const run = (this.#runs[this.#runCount++] ??= {} as Run);
    run.draw = draw;
    run.records = records;
    run.firstRecord = firstRecord;
    run.recordsEach = count;
    run.start = latest?.end ?? 0;
    run.end = run.start + 1;
  }

  begin(others: BlendList): void {
    for (let i = 0; i < this.#count; i++) this.#versions.add(this.#instancers[i].version);
    const hasChanged = this.#versions.end();
    if (!hasChanged) this.#findCuts(others);
    if (hasChanged || (this.#isRegrouped && this.#cutsHaveMoved())) this.#rebuild(others);
    this.#drawn = this.#nextRun = 0;
  }

  drawBefore(place: number): void {
    const end = place < this.#cutCount ? this.#cuts[place] : this.#list.count;
    while (this.#drawn < end) {
      const run = this.#runs[this.#nextRun];
      const count = Math.min(run.end, end) - this.#drawn;
      const first = run.firstRecord + (this.#drawn - run.start) * run.recordsEach;
      this.#context.draws.addRecords(run.draw, run.records, first, count * run.recordsEach);
      this.#drawn += count;
      if (this.#drawn === run.end) this.#nextRun++;
    }
  }

  release(): void {}

  #rebuild(others: BlendList): void {
    const list = this.#list;
    this.#instancers.length = this.#count;
    list.clear();
    for (let i = 0; i < this.#count; i++) {
      const first = list.count;
      const instancer = this.#instancers[i];
      instancer.listItems(list);
      const kinds = (this.#kinds = grow(this.#kinds, list.count));
      for (let index = first; index < list.count; index++) kinds[index] = 2 * i + instancer.kindOf(list.itemOf(index));
    }
    list.sort();
    const order = (this.#backToFront = grow(this.#backToFront, list.count));
    let runs = 0;
    for (let place = 0; place < list.count; place++) {
      order[place] = list.indexAt(place);
      if (place && this.#kinds[order[place]] !== this.#kinds[order[place - 1]]) runs++;
    }
    this.#findCuts(others);
    this.#isRegrouped = runs > FEW_RUNS;
    if (this.#isRegrouped) this.#regroup();
    this.#runCount = 0;
    list.drain();
  }

  #findCuts(others: BlendList): void {
    this.#cuts = grow(this.#cuts, (this.#cutCount = others.count));
    for (let place = 0, low = 0; place < others.count; place++) {
      for (let high = this.#list.count; low < high; ) {
        const middle = (low + high) >>> 1;
        if (this.#list.precedes(this.#backToFront[middle], others, others.indexAt(place))) low = middle + 1;
        else high = middle;
      }
      this.#cuts[place] = low;
    }
  }

  #cutsHaveMoved(): boolean {
    return this.#regroupedFor.addAll(this.#cuts, 0, this.#cutCount).end();
  }

  /** Instancers in one place, such as smoke and fire, would otherwise take turns, with a draw for each instance. */
  #regroup(): void {
    const list = this.#list;
    const grid = this.#grid;
    const kinds = this.#kinds;
    for (let index = 0; index < list.count; index++) {
      this.#instancers[kinds[index] >> 1].locate(list.itemOf(index), grid, index);
    }
    grid.begin(list.count);
    for (let place = 0, cut = 0, earliest = 0, latest = 0; place < list.count; place++) {
      // No instance may pass one of the view's other items.
      for (; cut < this.#cutCount && this.#cuts[cut] === place; cut++) earliest = latest;
      const index = this.#backToFront[place];
      const stage = grid.assign(index, earliest, kinds[index], 2 * this.#count);
      list.setStage(index, stage);
      latest = Math.max(latest, stage);
    }
    list.sort();
    this.#cutsHaveMoved();
  }
}
