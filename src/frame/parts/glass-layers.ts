import { mat4, vec3 } from 'gl-matrix';
import type { MaterialState } from '../../materials/material-state';
import { transformPoint } from '../../math/affine';
import { grow } from '../../math/grow';
import { BACK_ONLY, FRONT_ONLY } from '../../shading/mesh-steps';
import type { BlendList, GlassSorter } from '../batching/blend-list';
import { sidesInOrder } from '../batching/draw-context';
import type { ViewUniforms } from '../view-uniforms';
import { ViewBoxes } from './view-boxes';

/** Each layer costs a copy of the view. The last is kept for the far sides of double-sided glass. */
export const MAX_GLASS_LAYERS = 4;

/** The stage of a blend list that holds what is blended behind this many layers. A layer's glass is the one before. */
const stageBehind = (layers: number): number => 2 * (MAX_GLASS_LAYERS - layers);

/** Overlaps are found on a grid of this side over the whole view. A row of it is the bits of one word. */
const GRID = 32;

/**
 * What is noted of each item: its kind, how many cells it leaves free on each side, whether it has a box, and the
 * layer of glass. All are 0 for an item that is not described.
 */
const [KIND, LEFT, BOTTOM, RIGHT, TOP, HAS_BOX, LAYER, NOTE_LENGTH] = [0, 1, 2, 3, 4, 5, 6, 7];
const [BLENDED, FRONT, BACK] = [0, 1, 2];

const IDENTITY = new Float64Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);
const pointExtent = new Float64Array(6);
const local = new Float64Array(3);
const point = new Float64Array(3);
/** The least x, y and depth of a box on the screen, and then the greatest. */
const bounds = new Float64Array(6);

/**
 * Sorts a view's glass into layers, from the nearest. Glass lies one layer deeper than whatever glass may cover it, so
 * a copy of the view before each layer lets it show all that is behind it.
 */
export class GlassLayers implements GlassSorter {
  /** How many there are, once the list is sorted. */
  count = 0;
  #view!: ViewUniforms;
  #notes = new Uint8Array(0);
  readonly #boxes = new ViewBoxes();
  /** The glass items that have been given a layer so far, from the nearest. */
  #panes = new Uint32Array(0);
  #paneCount = 0;
  readonly #worldToClip = new Float64Array(16);
  readonly #covered = new Int32Array(MAX_GLASS_LAYERS * GRID);

  begin(view: ViewUniforms): this {
    this.#view = view;
    mat4.multiply(this.#worldToClip, view.wholeProjection, view.worldToView);
    this.#notes.fill(0);
    this.count = 0;
    return this;
  }

  // A front is placed by the nearest corner of its box, and a back by the farthest. What a glass holds lies between.
  add(list: BlendList, matrices: Float64Array, at: number, extent: Float64Array, state: MaterialState): void {
    this.#measure(matrices, at, extent);
    this.#note(list.count - 1, state.transmits ? FRONT : BLENDED);
    this.#noteBox(list.count - 1, matrices, at, extent);
    if (!state.transmits) return;
    const hasTwoSides = sidesInOrder(state, extent).length > 1;
    list.placeLatest(bounds[2], hasTwoSides ? FRONT_ONLY : undefined);
    if (!hasTwoSides) return;
    list.repeatLatest();
    this.#note(list.count - 1, BACK);
    this.#noteBox(list.count - 1, matrices, at, extent);
    list.placeLatest(bounds[5], BACK_ONLY);
  }

  addAnchored(list: BlendList, points: ArrayLike<number>, at: number, radius: number): void {
    for (let axis = 0; axis < 3; axis++) pointExtent[axis] = points[at + axis];
    this.#measure(IDENTITY, 0, pointExtent.fill(radius, 3));
    this.#note(list.count - 1, BLENDED);
    this.#noteBox(list.count - 1, IDENTITY, 0, pointExtent.fill(0, 3));
  }

  addAnywhere(list: BlendList, nearestDepth: number): void {
    bounds.fill(-1, 0, 2).fill(1, 3, 5);
    this.#note(list.count - 1, FRONT);
    list.placeLatest(nearestDepth, undefined);
  }

  assignStages(list: BlendList, backToFront: Uint32Array): void {
    const notes = (this.#notes = grow(this.#notes, list.count * NOTE_LENGTH));
    this.#covered.fill(0);
    this.#panes = grow(this.#panes, list.count);
    this.#paneCount = 0;
    for (let i = list.count - 1; i >= 0; i--) {
      const index = backToFront[i];
      const at = index * NOTE_LENGTH;
      if (list.isOnTop(index)) {
        list.setStage(index, stageBehind(0));
      } else if (notes[at + KIND] === BLENDED) {
        list.setStage(index, stageBehind(this.#placeBlended(index)));
      } else {
        const layer = Math.min(this.#layersOver(at), MAX_GLASS_LAYERS - (notes[at + KIND] === BACK ? 1 : 2));
        this.#cover(at, layer);
        notes[at + LAYER] = layer;
        this.#panes[this.#paneCount++] = index;
        this.count = Math.max(this.count, layer + 1);
        list.setStage(index, stageBehind(layer) - 1);
      }
    }
  }

  lastStageOf(round: number): number {
    return stageBehind(Math.max(this.count - round, 1));
  }

  /** Gives the number of layers that a blended item lies behind. */
  #placeBlended(index: number): number {
    const notes = this.#notes;
    const at = index * NOTE_LENGTH;
    const most = this.#layersOver(at);
    let layers = 0;
    for (let i = this.#paneCount - 1; i >= 0 && layers < most; i--) {
      const pane = this.#panes[i] * NOTE_LENGTH;
      if (notes[pane + LAYER] < layers || !this.#liesBehind(index, this.#panes[i])) continue;
      layers = Math.min(notes[pane + LAYER] + 1, most);
      // What the item covers in turn must be drawn before it, and so lie behind as many layers.
      for (let side = LEFT; side <= TOP; side++) notes[pane + side] = Math.min(notes[pane + side], notes[at + side]);
    }
    if (layers) this.#cover(at, layers - 1);
    return layers;
  }

  /** The glass's nearest corner is nearer than the item, but the item may still stand on it or before it. */
  #liesBehind(item: number, glass: number): boolean {
    const notes = this.#notes;
    const at = item * NOTE_LENGTH;
    const pane = glass * NOTE_LENGTH;
    const freeRows = Math.max(notes[at + BOTTOM], notes[pane + BOTTOM]) + Math.max(notes[at + TOP], notes[pane + TOP]);
    if (freeRows >= GRID || !(this.#columnsOf(at) & this.#columnsOf(pane))) return false;
    const haveBoxes = notes[at + HAS_BOX] && notes[pane + HAS_BOX];
    return !haveBoxes || !this.#boxes.isInFront(item, glass, this.#view.isParallel);
  }

  /** One more than the deepest layer that has any of an item's cells so far. */
  #layersOver(at: number): number {
    const notes = this.#notes;
    const columns = this.#columnsOf(at);
    for (let layer = this.count - 1; layer >= 0; layer--) {
      for (let row = notes[at + BOTTOM]; row < GRID - notes[at + TOP]; row++) {
        if (this.#covered[layer * GRID + row] & columns) return layer + 1;
      }
    }
    return 0;
  }

  #cover(at: number, layer: number): void {
    const notes = this.#notes;
    const columns = this.#columnsOf(at);
    for (let row = notes[at + BOTTOM]; row < GRID - notes[at + TOP]; row++) {
      this.#covered[layer * GRID + row] |= columns;
    }
  }

  #columnsOf(at: number): number {
    return (-1 << this.#notes[at + LEFT]) & (-1 >>> this.#notes[at + RIGHT]);
  }

  #note(index: number, kind: number): void {
    const at = index * NOTE_LENGTH;
    const notes = (this.#notes = grow(this.#notes, at + NOTE_LENGTH));
    notes[at + KIND] = kind;
    for (let axis = 0; axis < 2; axis++) {
      notes[at + LEFT + axis] = Math.min(Math.max((1 + bounds[axis]) * (GRID / 2), 0), GRID - 1);
      notes[at + RIGHT + axis] = Math.min(Math.max((1 - bounds[3 + axis]) * (GRID / 2), 0), GRID - 1);
    }
  }

  #noteBox(index: number, matrices: Float64Array, at: number, extent: Float64Array): void {
    this.#notes = grow(this.#notes, (index + 1) * NOTE_LENGTH);
    this.#notes[index * NOTE_LENGTH + HAS_BOX] = 1;
    this.#boxes.set(index, this.#view, matrices, at, extent);
  }

  /** Fills `bounds`. It uses the uncropped projection, so that all tiles of a capture get the same layers. */
  #measure(matrices: Float64Array, at: number, extent: Float64Array): void {
    const view = this.#view;
    let isAhead = true;
    bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let corner = 0; corner < 8; corner++) {
      for (let i = 0; i < 3; i++) local[i] = extent[i] + ((corner >> i) & 1 ? 1 : -1) * extent[3 + i];
      transformPoint(point, 0, matrices, at, local);
      const depth = view.depthOf(point, 0);
      vec3.transformMat4(point as vec3, point as vec3, this.#worldToClip);
      point[2] = depth;
      isAhead &&= depth > 0 || view.isParallel;
      for (let axis = 0; axis < 3; axis++) {
        bounds[axis] = Math.min(bounds[axis], point[axis]);
        bounds[3 + axis] = Math.max(bounds[3 + axis], point[axis]);
      }
    }
    // A box that reaches behind the eye may cover anything.
    if (!isAhead) bounds.fill(-1, 0, 2).fill(1, 3, 5);
  }
}
