import { emptyBox, enclosePoints, freezeBox, type Box } from '../math/box';

/** In numbers. A chunk is short enough to measure at each edit, and long enough that a large mesh has few. */
const CHUNK = 3 * 1024;

/** The corners of a box around each chunk of a mesh's positions. They keep its bounds exact through partial edits. */
export class VertexBounds {
  box!: Box;
  readonly #positions: Float32Array;
  readonly #corners: Float32Array;

  constructor(positions: Float32Array) {
    this.#positions = positions;
    this.#corners = new Float32Array(6 * Math.ceil(positions.length / CHUNK));
    this.measure(0, positions.length / 3);
  }

  /** Takes in the vertices from `start` up to `end`. */
  measure(start: number, end: number): void {
    const positions = this.#positions;
    for (let chunk = Math.floor((3 * start) / CHUNK); chunk * CHUNK < 3 * end; chunk++) {
      const chunkEnd = Math.min((chunk + 1) * CHUNK, positions.length);
      const { min, max } = enclosePoints(emptyBox(), positions, chunk * CHUNK, chunkEnd);
      this.#corners.set([...min, ...max], 6 * chunk);
    }
    this.box = freezeBox(enclosePoints(emptyBox(), this.#corners));
  }
}
