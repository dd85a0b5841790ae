import { emptyBox, enclosePoints } from '../math/box';
import type { Point } from '../math/vectors';

const LEAF_SIZE = 8;
/** A node's box is its least corner, then its greatest. */
const BOX_LENGTH = 6;
const CELLS = 1023;
/** Widens each box test, so that rounding can't hide a triangle that lies in a face of its box. */
const SLACK = 1e-9;

/** The part of a line that is still worth searching. */
export interface Span {
  readonly origin: Point;
  readonly direction: Point;
  readonly near: number;
  far: number;
}

/**
 * Boxes around a mesh's triangles. Triangles are sorted along a Z-order curve and halved by count, so the tree needs no
 * links: node n has the children 2n and 2n + 1.
 */
export class TriangleTree {
  readonly #order: Uint32Array;
  readonly #leaves: number;
  readonly #boxes: Float32Array;

  constructor(positions: Float32Array, corners: Uint32Array) {
    const order = (this.#order = zOrder(positions, corners));
    const leaves = (this.#leaves = 2 ** Math.ceil(Math.log2(Math.ceil(order.length / LEAF_SIZE))));
    const boxes = (this.#boxes = new Float32Array(2 * leaves * BOX_LENGTH));
    for (let node = 2 * leaves - 1; node > 0; node--) {
      const first = (node - leaves) * LEAF_SIZE;
      const end = Math.min(first + LEAF_SIZE, order.length);
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity, high = -Infinity;
        if (node < leaves) {
          const left = 2 * node * BOX_LENGTH + axis, right = left + BOX_LENGTH;
          low = Math.min(boxes[left], boxes[right]);
          high = Math.max(boxes[left + 3], boxes[right + 3]);
        } else {
          for (let i = first; i < end; i++) {
            for (let corner = 0; corner < 3; corner++) {
              const value = positions[3 * corners[3 * order[i] + corner] + axis];
              if (value < low) low = value;
              if (value > high) high = value;
            }
          }
        }
        boxes[node * BOX_LENGTH + axis] = low;
        boxes[node * BOX_LENGTH + axis + 3] = high;
      }
    }
  }

  /** Calls `test` with every triangle that the span may cross. `test` may shorten the span. */
  search(span: Span, test: (triangle: number) => void, node = 1): void {
    if (!this.#crosses(span, node * BOX_LENGTH)) return;
    if (node < this.#leaves) {
      this.search(span, test, 2 * node);
      this.search(span, test, 2 * node + 1);
      return;
    }
    const first = (node - this.#leaves) * LEAF_SIZE;
    for (let i = first; i < Math.min(first + LEAF_SIZE, this.#order.length); i++) test(this.#order[i]);
  }

  #crosses({ origin, direction, near, far }: Span, at: number): boolean {
    for (let axis = 0; axis < 3; axis++) {
      const inverse = 1 / direction[axis];
      const enter = (this.#boxes[at + axis + (inverse < 0 ? 3 : 0)] - origin[axis]) * inverse;
      const leave = (this.#boxes[at + axis + (inverse < 0 ? 0 : 3)] - origin[axis]) * inverse;
      // A ray that runs along a face gives NaN, which fails both tests and so counts as inside.
      if (enter > near) near = enter;
      if (leave < far) far = leave;
    }
    return near - far <= SLACK * Math.abs(far) && far > -Infinity;
  }
}

/** The triangles' numbers, with those that are close in space close in the list. */
function zOrder(positions: Float32Array, corners: Uint32Array): Uint32Array {
  const { min, max } = enclosePoints(emptyBox(), positions);
  const scale = CELLS / Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const count = corners.length / 3;
  // Each triangle is one 64-bit key, its cell above its number, which the engine sorts with no callback.
  const keys = new BigUint64Array(count);
  const halves = new Uint32Array(keys.buffer);
  for (let triangle = 0; triangle < count; triangle++) {
    const a = 3 * corners[3 * triangle], b = 3 * corners[3 * triangle + 1], c = 3 * corners[3 * triangle + 2];
    halves[2 * triangle] = triangle;
    for (let axis = 0; axis < 3; axis++) {
      const centre = (positions[a + axis] + positions[b + axis] + positions[c + axis]) / 3;
      halves[2 * triangle + 1] |= spreadBits((centre - min[axis]) * scale) << axis;
    }
  }
  keys.sort();
  return new Uint32Array(count).map((_, i) => halves[2 * i]);
}

/** Puts two zeros after each of a number's ten bits. */
function spreadBits(value: number): number {
  value = (value | (value << 16)) & 0x030000ff;
  value = (value | (value << 8)) & 0x0300f00f;
  value = (value | (value << 4)) & 0x030c30c3;
  return (value | (value << 2)) & 0x09249249;
}
