import type { ViewUniforms } from '../../frame/view-uniforms';
import { grow } from '../../math/grow';
import { showsIn } from '../calls/arguments';
import { Records } from './records';

/** Records that hold points in the world. Those are kept in doubles, until a view measures them from its origin. */
export class WorldRecords extends Records {
  /** The points of each record in turn, three numbers each. */
  points = new Float64Array(0);
  /** The layers of each record. */
  #layers = new Int32Array(0);
  /** Where each of its points goes in a record. */
  readonly #pointOffsets: readonly number[];

  constructor(stride: number, pointOffsets: readonly number[]) {
    super(stride);
    this.#pointOffsets = pointOffsets;
  }

  /** Gives the open record its points, from the start of `coordinates`, and its layers. */
  place(coordinates: Float64Array, layers: number): void {
    const length = 3 * this.#pointOffsets.length;
    const at = this.count * length;
    if (this.count >= this.#layers.length) {
      this.#layers = grow(this.#layers, this.count + 1);
      this.points = grow(this.points, this.#layers.length * length);
    }
    for (let i = 0; i < length; i++) this.points[at + i] = coordinates[i];
    this.#layers[this.count] = layers;
  }

  showsIn(index: number, viewLayers: number): boolean {
    return showsIn(this.#layers[index], viewLayers);
  }

  /** How many of the records a view with these layers shows. */
  countIn(viewLayers: number): number {
    let shown = 0;
    for (let index = 0; index < this.count; index++) shown += +this.showsIn(index, viewLayers);
    return shown;
  }

  /** How far in front of the camera the farthest point of the records from `start` up to `end` lies. */
  farthestDepth(view: ViewUniforms, start = 0, end = this.count): number {
    const length = 3 * this.#pointOffsets.length;
    let farthest = -Infinity;
    for (let at = start * length; at < end * length; at += 3) {
      farthest = Math.max(farthest, view.depthOf(this.points, at));
    }
    return farthest;
  }

  /** Adds one record to a view's own list, with its points measured from `origin`. */
  copyTo(records: Records, index: number, origin: Float64Array): void {
    const offsets = this.#pointOffsets;
    const at = records.count * this.stride;
    records.append(this, index);
    for (let point = 0, from = 3 * index * offsets.length; point < offsets.length; point++) {
      const to = at + offsets[point];
      for (let axis = 0; axis < 3; axis++) records.floats[to + axis] = this.points[from++] - origin[axis];
    }
  }
}
