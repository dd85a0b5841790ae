import type { Lens } from '../frame/lens';
import { AFFINE_LENGTH, SPHERE_LENGTH } from '../math/affine';
import type { LightingPlugin } from './lighting-plugin';
import type { LocalLight } from './local-light';
import { BANDS, MAX_DIRECTIONAL_LIGHTS, MAX_LOCAL_LIGHTS, RECORD_COLOR, type ViewLighting } from './view-lighting';

const RECORD_CONE = 8;
const DEPTH_AXIS = 2;

/**
 * Culls local lights. The view is cut into 32 columns, 32 rows and 32 slices of depth, and each such band has a bit for
 * every light that reaches into it. A pixel takes the lights that its three bands share: as exact as boxes in a grid of
 * 32³ cells, from 3 kB, and with no limit on the lights in one cell.
 */
export class LightGrid implements LightingPlugin {
  /** Around what each light in view reaches, in the world. */
  readonly #spheres = new Float32Array(MAX_LOCAL_LIGHTS * SPHERE_LENGTH);
  readonly #axis = new Float64Array(3);
  /** The part of an axis that one light covers, from 0 to 1. */
  readonly #span = new Float64Array(2);
  #shown = 0;
  #inView = 0;

  add(lighting: ViewLighting, light: LocalLight): void {
    // Lights out of view count too, so that the error doesn't wait for the camera to turn.
    if (++this.#shown > MAX_LOCAL_LIGHTS) return lighting.refuse(light, `${MAX_LOCAL_LIGHTS} point and spot lights`);
    const { index, preparing } = lighting.subject;
    this.#bound(light, index.matrices);
    if (!preparing && !lighting.meshes.lens.frustum.sees(this.#spheres, this.#inView * SPHERE_LENGTH)) {
      return light.shadow?.castIn(lighting, light);
    }

    const { data } = lighting.uniforms;
    const at = lighting.record(light, MAX_DIRECTIONAL_LIGHTS + this.#inView++, 3);
    data[at + RECORD_COLOR + 3] = light.range ** -4;
    if (light.outerAngle === Math.PI) return;
    // The ramp of KHR_lights_punctual, less 1.
    const outer = Math.cos(light.outerAngle);
    const scale = 1 / Math.max(Math.cos(light.innerAngle) - outer, 0.001);
    for (let i = 0; i < 3; i++) data[at + RECORD_CONE + i] = -this.#axis[i] * scale;
    data[at + RECORD_CONE + 3] = -outer * scale - 1;
  }

  finish({ uniforms, meshes: { lens } }: ViewLighting): void {
    const { data, bits, offsets } = uniforms;
    const spheres = this.#spheres;
    const span = this.#span;
    const count = this.#inView;
    this.#shown = this.#inView = 0;

    // Slices are thinnest near the camera, and cover only the depths at which a light ends.
    let nearest = Infinity;
    let farthest = 0;
    for (let at = 0; at < count * SPHERE_LENGTH; at += SPHERE_LENGTH) {
      if (spheres[at + 3] === Infinity) continue;
      nearest = Math.min(nearest, lens.depthOf(spheres, at) - spheres[at + 3]);
      farthest = Math.max(farthest, lens.depthOf(spheres, at) + spheres[at + 3]);
    }
    if (nearest === Infinity) nearest = -1;
    const scale = 1 / (farthest - nearest);
    for (let i = 0; i < 4; i++) data[offsets.slicing + i] = -lens.worldToView[4 * i + 2] * scale;
    data[offsets.slicing + 3] -= nearest * scale;
    data[offsets.words] = Math.ceil(count / 32);

    for (let light = 0, at = 0; light < count; light++, at += SPHERE_LENGTH) {
      const word = light >> 5;
      for (let axis = 0; axis < 3; axis++) {
        if (axis === DEPTH_AXIS) {
          const depth = lens.depthOf(spheres, at) - nearest;
          span[0] = Math.sqrt(Math.max(depth - spheres[at + 3], 0) * scale);
          span[1] = Math.sqrt((depth + spheres[at + 3]) * scale);
        } else this.#project(lens, at, axis);
        const start = offsets.masks + 4 * BANDS * (2 * axis + (word >> 2)) + (word & 3);
        const last = Math.min(span[1] * BANDS, BANDS - 1);
        for (let band = Math.floor(Math.max(span[0], 0) * BANDS); band <= last; band++) {
          bits[start + 4 * band] |= 1 << light;
        }
      }
    }
  }

  release(): void {}

  /** Works out the light's axis, and the next sphere. */
  #bound({ slot, range, outerAngle }: LocalLight, matrices: Float32Array): void {
    const from = slot * AFFINE_LENGTH;
    const at = this.#inView * SPHERE_LENGTH;
    const length = Math.sqrt(matrices[from + 2] ** 2 + matrices[from + 6] ** 2 + matrices[from + 10] ** 2) || 1;
    // A cone under 60° fits a smaller sphere, with the light on its surface.
    const shift = outerAngle < Math.PI / 3 && range < Infinity ? range / (2 * Math.cos(outerAngle)) : 0;
    for (let i = 0; i < 3; i++) {
      this.#axis[i] = -matrices[from + 4 * i + 2] / length;
      this.#spheres[at + i] = matrices[from + 4 * i + 3] + shift * this.#axis[i];
    }
    this.#spheres[at + 3] = shift || range;
  }

  /** Sets the span to that of a sphere across the view (axis 0) or down it (axis 1). */
  #project(lens: Lens, at: number, axis: number): void {
    const { worldToView: view, projection } = lens;
    const spheres = this.#spheres;
    const radius = spheres[at + 3];
    const depth = lens.depthOf(spheres, at);
    const parallel = projection[15] === 1;
    let centre = view[12 + axis];
    let reach = radius;
    for (let i = 0; i < 3; i++) centre += view[4 * i + axis] * spheres[at + i];
    if (!parallel && depth > radius) {
      // The slopes of the two planes through the eye that touch the sphere.
      const squared = depth * depth - radius * radius;
      reach = (radius * Math.sqrt(centre * centre + squared)) / squared;
      centre *= depth / squared;
    } else if (!parallel) reach = Infinity;
    const clip = centre * projection[5 * axis] + (parallel ? projection[12 + axis] : -projection[8 + axis]);
    this.#span[0] = (1 + (axis ? -clip : clip) - reach * projection[5 * axis]) / 2;
    this.#span[1] = (1 + (axis ? -clip : clip) + reach * projection[5 * axis]) / 2;
  }
}
