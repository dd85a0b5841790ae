import { grow } from '../math/grow';

/** Left, bottom, right and top, from −1 to 1 across the view. */
const RECT_LENGTH = 4;
/** Keeps rounding on the device from carrying an item into a cell that it isn't counted in. */
const PADDING = 1e-4;
/** A finer grid finds more items apart, but each item must visit its cells. */
const CELLS_ACROSS_ITEM = 4;
const MAX_SIDE = 256;

/** An item's centre in clip space, and how far it reaches from there along each axis. */
const centre = new Float64Array(4);
const reach = new Float64Array(4);

/**
 * Sorts transparent items into stages that each hold one kind, and so take one draw. An item comes after every earlier
 * one that it may overlap on screen. Nothing else about their order can show in the picture.
 */
export class OverlapGrid {
  #rects = new Float64Array(0);
  /** For each cell, the latest stage that draws in it. */
  #stages = new Uint32Array(0);
  #side = 1;
  /** The rectangle around all items. */
  readonly #bounds = new Float64Array(RECT_LENGTH);

  /** Describes an item by a box: a matrix to the world, and a centre and half size in that one's space. */
  setBox(item: number, toClip: Float64Array, matrix: Float64Array, extent: Float64Array): void {
    for (let row = 0; row < 4; row++) {
      centre[row] = toClip[12 + row];
      reach[row] = 0;
      for (let axis = 0; axis < 4; axis++) {
        const step =
          toClip[row] * matrix[axis] + toClip[4 + row] * matrix[4 + axis] + toClip[8 + row] * matrix[8 + axis];
        centre[row] += axis < 3 ? step * extent[axis] : step;
        if (axis < 3) reach[row] += Math.abs(step) * extent[3 + axis];
      }
    }
    const nearest = centre[3] - reach[3];
    const farthest = centre[3] + reach[3];
    this.setAnywhere(item);
    for (let axis = 0; axis < 2 && nearest > 0; axis++) {
      const low = centre[axis] - reach[axis];
      const high = centre[axis] + reach[axis];
      this.#rects[RECT_LENGTH * item + axis] = clampToView(low / (low < 0 ? nearest : farthest) - PADDING);
      this.#rects[RECT_LENGTH * item + 2 + axis] = clampToView(high / (high > 0 ? nearest : farthest) + PADDING);
    }
  }

  setAnywhere(item: number): void {
    const rects = (this.#rects = grow(this.#rects, RECT_LENGTH * (item + 1)));
    for (let i = 0; i < RECT_LENGTH; i++) rects[RECT_LENGTH * item + i] = i < 2 ? -1 : 1;
  }

  /** Lays an empty grid over the first `count` items. */
  begin(count: number): void {
    const rects = this.#rects;
    const bounds = this.#bounds.fill(1, 0, 2).fill(-1, 2);
    for (let at = 0; at < RECT_LENGTH * count; at++) {
      const edge = at % RECT_LENGTH;
      bounds[edge] = edge < 2 ? Math.min(bounds[edge], rects[at]) : Math.max(bounds[edge], rects[at]);
    }
    let squares = 0;
    for (let at = 0; at < RECT_LENGTH * count; at += RECT_LENGTH) {
      for (let axis = 0; axis < 2; axis++) {
        squares += ((rects[at + 2 + axis] - rects[at + axis]) / (bounds[2 + axis] - bounds[axis])) ** 2;
      }
    }
    const wanted = Math.ceil(CELLS_ACROSS_ITEM / Math.sqrt(squares / (2 * count)));
    const side = (this.#side = Math.min(wanted, MAX_SIDE) || 1);
    this.#stages = grow(this.#stages, side * side).fill(0, 0, side * side);
  }

  /** Takes items from back to front. Gives the first stage, from `earliest` on, that is `kind` modulo `kinds`. */
  assign(item: number, earliest: number, kind: number, kinds: number): number {
    const stages = this.#stages;
    const side = this.#side;
    const left = this.#cellOf(item, 0), bottom = this.#cellOf(item, 1);
    const right = this.#cellOf(item, 2), top = this.#cellOf(item, 3);
    let stage = earliest;
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) stage = Math.max(stage, stages[y * side + x]);
    }
    stage += (kind + kinds - (stage % kinds)) % kinds;
    for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) stages[y * side + x] = stage;
    return stage;
  }

  #cellOf(item: number, edge: number): number {
    const bounds = this.#bounds;
    const axis = edge & 1;
    const share = (this.#rects[RECT_LENGTH * item + edge] - bounds[axis]) / (bounds[2 + axis] - bounds[axis]);
    return Math.min(Math.floor(share * this.#side), this.#side - 1) || 0;
  }
}

function clampToView(value: number): number {
  return Math.min(Math.max(value, -1), 1);
}
