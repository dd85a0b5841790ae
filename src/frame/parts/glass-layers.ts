import { mat4, vec3 } from 'gl-matrix';
import { transformPoint } from '../../math/affine';
import { grow } from '../../math/grow';
import { BACK_ONLY, FRONT_ONLY } from '../../shading/mesh-steps';
import type { BlendList, GlassSorter } from '../batching/blend-list';
import type { ViewUniforms } from '../view-uniforms';

/** Each layer costs a copy of the view. The last is kept for the far sides of double-sided glass. */
export const MAX_GLASS_LAYERS = 4;
const LAST_FRONT_LAYER = MAX_GLASS_LAYERS - 2;

/** The stage of a blend list that holds what is blended behind this many layers. A layer's glass is the one before. */
const stageBehind = (layers: number): number => 2 * (MAX_GLASS_LAYERS - layers);

/** Overlaps are found on a grid of this side over the whole view. A row of it is the bits of one word. */
const GRID = 32;

/** What is noted of each item: its kind, and for glass the first and the last of the columns and rows that it covers. */
const [KIND, LEFT, TOP, RIGHT, BOTTOM, NOTE_LENGTH] = [0, 1, 2, 3, 4, 5];
const [BLENDED, FRONT, BACK] = [0, 1, 2];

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
  readonly #worldToClip = new Float64Array(16);
  readonly #covered = new Int32Array(MAX_GLASS_LAYERS * GRID);

  begin(view: ViewUniforms): this {
    this.#view = view;
    mat4.multiply(this.#worldToClip, view.wholeProjection, view.worldToView);
    this.#notes.fill(BLENDED);
    this.count = 0;
    return this;
  }

  // A front is placed by the nearest corner of its box, and a back by the farthest. What a glass holds lies between.
  add(list: BlendList, matrices: Float64Array, at: number, extent: Float64Array, hasTwoSides: boolean): void {
    this.#measure(matrices, at, extent);
    this.#note(list.count - 1, FRONT);
    list.placeLatest(bounds[2], hasTwoSides ? FRONT_ONLY : undefined);
    if (!hasTwoSides) return;
    list.repeatLatest();
    this.#note(list.count - 1, BACK);
    list.placeLatest(bounds[5], BACK_ONLY);
  }

  addAnywhere(list: BlendList, nearestDepth: number): void {
    bounds.fill(-1, 0, 2).fill(1, 3, 5);
    this.#note(list.count - 1, FRONT);
    list.placeLatest(nearestDepth, undefined);
  }

  assignStages(list: BlendList, backToFront: Uint32Array): void {
    const notes = (this.#notes = grow(this.#notes, list.count * NOTE_LENGTH));
    // Glass that lies behind something blended must be drawn before it, whatever else it overlaps.
    let least = 0;
    this.#covered.fill(0);
    for (let i = list.count - 1; i >= 0; i--) {
      const index = backToFront[i];
      if (list.isOnTop(index)) {
        list.setStage(index, stageBehind(0));
      } else if (notes[index * NOTE_LENGTH + KIND] === BLENDED) {
        list.setStage(index, stageBehind(this.count));
        least = Math.min(this.count, LAST_FRONT_LAYER);
      } else {
        const layer = this.#cover(index * NOTE_LENGTH, least);
        list.setStage(index, stageBehind(layer) - 1);
        this.count = Math.max(this.count, layer + 1);
      }
    }
  }

  lastStageOf(round: number): number {
    return stageBehind(Math.max(this.count - round, 1));
  }

  /** Puts glass in the first layer, from `least` on, that is deeper than all that it overlaps. */
  #cover(at: number, least: number): number {
    const notes = this.#notes;
    const covered = this.#covered;
    const columns = (-1 << notes[at + LEFT]) & (-1 >>> (GRID - 1 - notes[at + RIGHT]));
    let layer = notes[at + KIND] === BACK ? MAX_GLASS_LAYERS - 1 : LAST_FRONT_LAYER;
    for (; layer > least; layer--) {
      let taken = 0;
      for (let row = notes[at + TOP]; row <= notes[at + BOTTOM]; row++) taken |= covered[(layer - 1) * GRID + row];
      if (taken & columns) break;
    }
    for (let row = notes[at + TOP]; row <= notes[at + BOTTOM]; row++) covered[layer * GRID + row] |= columns;
    return layer;
  }

  #note(index: number, kind: number): void {
    const at = index * NOTE_LENGTH;
    const notes = (this.#notes = grow(this.#notes, at + NOTE_LENGTH));
    notes[at + KIND] = kind;
    for (let axis = 0; axis < 2; axis++) {
      notes[at + LEFT + axis] = Math.min(Math.max((bounds[axis] + 1) * (GRID / 2), 0), GRID - 1);
      notes[at + RIGHT + axis] = Math.min(Math.max((bounds[3 + axis] + 1) * (GRID / 2), 0), GRID - 1);
    }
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
