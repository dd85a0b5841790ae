import { vec3 } from 'gl-matrix';
import { grow } from '../../math/grow';
import type { ViewUniforms } from '../view-uniforms';

/** A box is three half axes and then its centre, in the view's space. */
const CENTRE = 9;
const BOX_LENGTH = 12;

/** A flat box is given this half size, so that its edges have normals too. */
const THINNEST = 1e-12;
/** The rounding that is forgiven, as a share of the glass's depth. */
const SLACK = 1e-7;
/** How far a label may stand off the glass, as a share of the glass's size. */
const LABEL_GAP = 0.05;

const TO_VIEWER = new Float64Array([0, 0, 1]);
const normal = new Float64Array(3);
const edges = [new Float64Array(3), new Float64Array(3)];

/** The oriented boxes of a view's sorted items. They tell what is in front of glass where depths alone can't. */
export class ViewBoxes {
  #boxes = new Float64Array(0);

  /** The box is given as a matrix, and a centre and half size in that one's space. */
  set(index: number, { worldToView }: ViewUniforms, matrices: Float64Array, at: number, extent: Float64Array): void {
    const boxes = (this.#boxes = grow(this.#boxes, (index + 1) * BOX_LENGTH));
    for (let row = 0; row < 3; row++) {
      const to = index * BOX_LENGTH + row;
      boxes[to + CENTRE] = worldToView[12 + row];
      for (let column = 0; column < 4; column++) {
        let step = 0;
        for (let i = 0; i < 3; i++) step += worldToView[4 * i + row] * matrices[at + 4 * i + column];
        boxes[to + CENTRE] += column < 3 ? step * extent[column] : step;
        if (column < 3) boxes[to + 3 * column] = step * (extent[3 + column] || THINNEST);
      }
    }
  }

  /**
   * Whether an item is wholly outside a face of the glass's box that the eye sees. One that only just juts out of the
   * face that the eye sees most of counts too, since that is how a label lies around a bottle.
   */
  isInFront(item: number, glass: number, isParallel: boolean): boolean {
    const farthest = this.#centreAlong(TO_VIEWER, glass) - this.#reachAlong(TO_VIEWER, glass);
    const slack = SLACK * Math.abs(farthest);
    if (this.#centreAlong(TO_VIEWER, item) < farthest - slack) return false;

    let widestView = 0;
    let isLabel = false;
    for (let axis = 0; axis < 3; axis++) {
      this.#findNormal(glass, axis);
      const centre = this.#centreAlong(normal, glass);
      const toEye = isParallel ? normal[2] : -centre;
      const face = this.#reachAlong(normal, glass);
      if (!isParallel && Math.abs(toEye) <= face) continue;

      const offset = Math.sign(toEye) * (this.#centreAlong(normal, item) - centre);
      const reach = this.#reachAlong(normal, item);
      if (toEye && offset - reach > face - slack) return true;
      if (Math.abs(toEye) <= widestView * face) continue;
      widestView = Math.abs(toEye) / face;
      isLabel = offset + reach > face + slack && offset + reach < face * (1 + 2 * LABEL_GAP);
    }
    return isLabel;
  }

  /** Fills `normal` for the two faces at the ends of an axis. */
  #findNormal(index: number, axis: number): void {
    for (let edge = 0; edge < 2; edge++) {
      const at = index * BOX_LENGTH + 3 * ((axis + 1 + edge) % 3);
      for (let i = 0; i < 3; i++) edges[edge][i] = this.#boxes[at + i];
    }
    vec3.normalize(normal as vec3, vec3.cross(normal as vec3, edges[0] as vec3, edges[1] as vec3));
  }

  #centreAlong(way: Float64Array, index: number): number {
    return this.#dot(way, index * BOX_LENGTH + CENTRE);
  }

  /** How far the box reaches from its centre. */
  #reachAlong(way: Float64Array, index: number): number {
    const at = index * BOX_LENGTH;
    return Math.abs(this.#dot(way, at)) + Math.abs(this.#dot(way, at + 3)) + Math.abs(this.#dot(way, at + 6));
  }

  #dot(way: Float64Array, at: number): number {
    return way[0] * this.#boxes[at] + way[1] * this.#boxes[at + 1] + way[2] * this.#boxes[at + 2];
  }
}
