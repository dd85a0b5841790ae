import { BlendList, type BlendSource } from '../../frame/batching/blend-list';
import { grow } from '../../math/grow';
import { SET_SIZE } from '../quads/images';
import { Records } from '../quads/records';
import { ROTATION, STYLE_LENGTH } from '../quads/rect-style';
import { IMAGE, KEYS_LENGTH, RANK, RECT_LENGTH, SHADER, STYLE, Z, type UiFrame } from './ui-frame';

/** Rects that one draw can take. */
export interface Batch {
  /** Which set of images, or `ANY_SET` while none of its rects has one. */
  set: number;
  shader: number;
  first: number;
  count: number;
}

const ANY_SET = -1;
/** The screen is cut into this many cells each way. Rects that share a cell are taken to overlap. */
const CELLS = 48;
/** How many batches back a rect looks for one that it can join. */
const LOOK_BACK = 64;

/** Orders a frame's rects by z and then by call, and groups them into draws wherever that changes no pixel. */
export class UiBatches implements BlendSource {
  readonly batches: Batch[] = [];
  count = 0;
  readonly #sorter = new BlendList();
  readonly #ordered = new Records(RECT_LENGTH);
  /** For each cell, the last batch that draws in it. */
  readonly #cells = new Uint32Array(CELLS * CELLS);
  /** Pairs of a rect and its batch, in sorted order. */
  #assignments = new Uint32Array(0);
  #assigned = 0;
  #order = new Uint32Array(0);
  #frame!: UiFrame;
  #cellsPerX = 0;
  #cellsPerY = 0;
  /** One device pixel, in CSS pixels: how far snapping or a faded edge may reach past a rect. */
  #margin = 0;
  #singleBatch = false;

  /** Fills `batches`, and gives the records in the order in which they are drawn. */
  plan(frame: UiFrame, width: number, height: number, pixelRatio: number): Records {
    const { quads, keys } = frame;
    const { count } = quads;
    this.count = 0;
    this.#singleBatch = frame.images.count <= SET_SIZE && !frame.shaders.count;
    if (this.#singleBatch && frame.inOrder) {
      this.#start(0, 0).count = count;
      return quads;
    }

    this.#frame = frame;
    this.#cellsPerX = (CELLS * pixelRatio) / width;
    this.#cellsPerY = (CELLS * pixelRatio) / height;
    this.#margin = 1.5 / pixelRatio;
    this.#cells.fill(0);
    this.#assignments = grow(this.#assignments, 2 * count);
    this.#order = grow(this.#order, count);
    this.#assigned = 0;
    this.#sorter.clear();
    for (let rect = 0, at = 0; rect < count; rect++, at += KEYS_LENGTH) {
      this.#sorter.add(this, rect, keys[at + Z], 0, keys[at + RANK]);
    }
    this.#sorter.drain();
    return this.#gather(quads);
  }

  drawBlended(rect: number): void {
    this.#assignments[this.#assigned++] = rect;
    this.#assignments[this.#assigned++] = this.#singleBatch ? this.#join(0, 0, 0) : this.#place(rect);
  }

  /** Puts a rect in a batch that is drawn no earlier than any rect under it. */
  #place(rect: number): number {
    const { quads: { floats, words }, styles, keys } = this.#frame;
    const at = rect * RECT_LENGTH;
    const x = (floats[at] + floats[at + 2]) / 2, y = (floats[at + 1] + floats[at + 3]) / 2;
    let halfX = floats[at + 2] - x, halfY = floats[at + 3] - y;
    if (styles.floats[words[at + STYLE] * STYLE_LENGTH + ROTATION]) {
      halfX = halfY = Math.sqrt(halfX * halfX + halfY * halfY);
    }
    const left = cellAt((x - halfX - this.#margin) * this.#cellsPerX);
    const right = cellAt((x + halfX + this.#margin) * this.#cellsPerX);
    const top = CELLS * cellAt((y - halfY - this.#margin) * this.#cellsPerY);
    const bottom = CELLS * cellAt((y + halfY + this.#margin) * this.#cellsPerY);

    const cells = this.#cells;
    let earliest = Math.max(this.count - LOOK_BACK, 0);
    for (let row = top; row <= bottom; row += CELLS) {
      for (let cell = row + left; cell <= row + right; cell++) earliest = Math.max(earliest, cells[cell]);
    }
    const set = Math.floor((words[at + IMAGE] - 1) / SET_SIZE);
    const batch = this.#join(earliest, set, keys[KEYS_LENGTH * rect + SHADER]);
    for (let row = top; row <= bottom; row += CELLS) cells.fill(batch, row + left, row + right + 1);
    return batch;
  }

  #join(earliest: number, set: number, shader: number): number {
    let index = earliest;
    while (index < this.count && !fits(this.batches[index], set, shader)) index++;
    const batch = index < this.count ? this.batches[index] : this.#start(set, shader);
    if (set !== ANY_SET) batch.set = set;
    batch.count++;
    return index;
  }

  #start(set: number, shader: number): Batch {
    const batch = (this.batches[this.count++] ??= { set, shader, first: 0, count: 0 });
    batch.set = set;
    batch.shader = shader;
    batch.first = batch.count = 0;
    return batch;
  }

  #gather(quads: Records): Records {
    const { batches } = this;
    const assignments = this.#assignments, order = this.#order, ordered = this.#ordered;
    for (let i = 0, end = 0; i < this.count; i++) {
      end += batches[i].count;
      batches[i].first = end;
      if (batches[i].set === ANY_SET) batches[i].set = 0;
    }
    // Each batch is filled from its end, which leaves `first` at its start.
    for (let at = this.#assigned - 2; at >= 0; at -= 2) {
      const batch = batches[assignments[at + 1]];
      order[--batch.first] = assignments[at];
    }
    ordered.count = 0;
    for (let i = 0; i < quads.count; i++) ordered.append(quads, order[i]);
    return ordered;
  }
}

function fits(batch: Batch, set: number, shader: number): boolean {
  return batch.shader === shader && (batch.set === set || batch.set === ANY_SET || set === ANY_SET);
}

function cellAt(place: number): number {
  return Math.min(Math.max(Math.floor(place), 0), CELLS - 1);
}
