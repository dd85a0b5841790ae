import type { Elements } from '../geometry/topology';

/** Links each line to the next in the list, and the last to the first, where they meet. It skips lines of no length. */
export class LineLinks {
  readonly #positions: Float32Array;
  readonly #lines: Elements;

  constructor(positions: Float32Array, lines: Elements) {
    this.#positions = positions;
    this.#lines = lines;
  }

  /** Whether any of the lines from `start` up to `end` goes on into another. */
  anyMeet(start: number, end: number): boolean {
    for (let line = start; line < end; line++) {
      if (this.#hasLength(line) && this.#joins(line, this.neighbour(line, 1))) return true;
    }
    return false;
  }

  /** The vertex at which the line before this one starts. Where there is none, its own start. */
  before(line: number): number {
    const previous = this.#hasLength(line) ? this.neighbour(line, -1) : line;
    return this.#lines.vertexAt(this.#joins(previous, line) ? previous : line, 0);
  }

  /** The vertex at which the line after this one ends. Where there is none, its own end. */
  after(line: number): number {
    const next = this.#hasLength(line) ? this.neighbour(line, 1) : line;
    return this.#lines.vertexAt(this.#joins(line, next) ? next : line, 1);
  }

  /** The nearest other line that has any length, in one direction round the list. Without one, the line itself. */
  neighbour(line: number, step: 1 | -1): number {
    const { count } = this.#lines;
    let other = line;
    do other = (other + step + count) % count;
    while (other !== line && !this.#hasLength(other));
    return other;
  }

  #joins(line: number, next: number): boolean {
    // Two lines that make a loop lie on each other, and each would leave its pixels to the other.
    const mayJoin = next > line || (next < line && this.neighbour(next, 1) !== line);
    return mayJoin && this.#meet(line, next);
  }

  #hasLength(line: number): boolean {
    return !this.#meet(line, line);
  }

  /** Whether the first line ends where the second starts. */
  #meet(line: number, next: number): boolean {
    const positions = this.#positions;
    const a = 3 * this.#lines.vertexAt(line, 1);
    const b = 3 * this.#lines.vertexAt(next, 0);
    const meetsInPlane = positions[a] === positions[b] && positions[a + 1] === positions[b + 1];
    return meetsInPlane && positions[a + 2] === positions[b + 2];
  }
}
