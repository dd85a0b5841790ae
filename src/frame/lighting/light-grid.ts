import { SPHERE_LENGTH } from '../../math/affine';
import type { ViewUniforms } from '../view-uniforms';
import { BANDS, MAX_LOCAL_LIGHTS, type LightUniforms } from './light-uniforms';

const DEPTH_AXIS = 2;

/**
 * Culls local lights. The view is cut into 32 columns, 32 rows and 32 slices of depth, and each such band has a bit for
 * every light that reaches into it. A pixel takes the lights that its three bands share. That is as exact as boxes in a
 * grid of 32³ cells, takes 3 kB, and puts no limit on the lights in one cell.
 */
export class LightGrid {
  /** Around what each light in view reaches, in the world. The first `count` are filled. */
  readonly spheres = new Float64Array(MAX_LOCAL_LIGHTS * SPHERE_LENGTH);
  count = 0;
  /** The part of an axis that one light covers, from 0 to 1. */
  readonly #span = new Float64Array(2);

  /** Writes the masks, which must be zeros until then. */
  write({ data, bits, offsets }: LightUniforms, view: ViewUniforms): void {
    const { spheres, count } = this;
    const span = this.#span;
    if (!count) return;

    // Slices are thinnest near the camera, and cover only the depths at which a light ends.
    let nearest = Infinity;
    let farthest = 0;
    for (let at = 0; at < count * SPHERE_LENGTH; at += SPHERE_LENGTH) {
      if (spheres[at + 3] === Infinity) continue;
      nearest = Math.min(nearest, view.depthOf(spheres, at) - spheres[at + 3]);
      farthest = Math.max(farthest, view.depthOf(spheres, at) + spheres[at + 3]);
    }
    if (nearest === Infinity) nearest = -1;
    const scale = 1 / (farthest - nearest);
    for (let i = 0; i < 3; i++) data[offsets.slicing + i] = -view.worldToView[4 * i + 2] * scale;
    data[offsets.slicing + 3] = (view.depthOf(view.origin, 0) - nearest) * scale;
    data[offsets.words] = Math.ceil(count / 32);

    for (let light = 0, at = 0; light < count; light++, at += SPHERE_LENGTH) {
      const word = light >> 5;
      for (let axis = 0; axis < 3; axis++) {
        if (axis === DEPTH_AXIS) {
          const depth = view.depthOf(spheres, at) - nearest;
          span[0] = Math.sqrt(Math.max(depth - spheres[at + 3], 0) * scale);
          span[1] = Math.sqrt((depth + spheres[at + 3]) * scale);
        } else {
          this.#project(view, at, axis);
        }
        const start = offsets.masks + 4 * BANDS * (2 * axis + (word >> 2)) + (word & 3);
        const last = Math.min(span[1] * BANDS, BANDS - 1);
        for (let band = Math.floor(Math.max(span[0], 0) * BANDS); band <= last; band++) {
          bits[start + 4 * band] |= 1 << light;
        }
      }
    }
  }

  /** Sets the span to that of a sphere across the view (axis 0) or down it (axis 1). */
  #project(view: ViewUniforms, at: number, axis: number): void {
    const { worldToView, projection, isParallel } = view;
    const { spheres } = this;
    const radius = spheres[at + 3];
    const depth = view.depthOf(spheres, at);
    // The way in the view's own plane in which this coordinate grows. Only a skewed projection mixes x and y.
    const alongX = projection[axis], alongY = projection[4 + axis];
    const zoom = Math.sqrt(alongX * alongX + alongY * alongY);
    let centre = 0;
    let reach = radius;
    for (let i = 0; i < 4; i++) {
      const weight = (alongX * worldToView[4 * i] + alongY * worldToView[4 * i + 1]) / zoom;
      centre += i < 3 ? weight * spheres[at + i] : weight;
    }
    if (!isParallel && depth > radius) {
      // These are the slopes of the two planes through the eye that touch the sphere.
      const squared = depth * depth - radius * radius;
      reach = (radius * Math.sqrt(centre * centre + squared)) / squared;
      centre *= depth / squared;
    } else if (!isParallel) {
      reach = Infinity;
    }
    const clip = centre * zoom + (isParallel ? projection[12 + axis] : -projection[8 + axis]);
    this.#span[0] = (1 + (axis ? -clip : clip) - reach * zoom) / 2;
    this.#span[1] = (1 + (axis ? -clip : clip) + reach * zoom) / 2;
  }
}
