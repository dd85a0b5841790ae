import { vec3 } from 'gl-matrix';
import { isDrawnIn } from '../frame/batching/draw-context';
import { inputsOf, type PartContext } from '../frame/parts/view-part';
import type { ViewContent } from '../frame/view-content';
import { effectiveMaterial } from '../materials/effective-material';
import { STATE } from '../materials/material';
import type { MaterialInput } from '../shading/material-shader';
import { forEachBox, type BoxVisitor } from './scene-boxes';

/** The plane of a scene's largest flat shadow catcher, and a box around the casters that stand over it. */
export class ContactRegion {
  /** Two directions in the plane, and its normal on the camera's side. */
  readonly axes = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
  /** A point of the plane. The box is measured from it, along the axes. */
  readonly centre = new Float64Array(3);
  readonly min = new Float64Array(3);
  readonly max = new Float64Array(3);
  readonly #input: MaterialInput;
  readonly #view = { content: undefined as unknown as ViewContent, overlays: [] };
  #radius = 0;

  /** Catchers are the materials that read `input`. */
  constructor(input: MaterialInput) {
    this.#input = input;
  }

  /** Says whether there is any such caster. */
  find({ content, view }: PartContext): boolean {
    const { axes, centre } = this;
    const up = axes[2];
    this.#view.content = content;
    this.#radius = 0;
    forEachBox(this.#view, this.#findCatcher);
    if (!this.#radius) return false;

    const side = vec3.dot(up, view.eye) < vec3.dot(up, centre) ? -1 : 1;
    vec3.scale(up, up, side);
    vec3.set(axes[1], 0, +(Math.abs(up[1]) < 0.9), +(Math.abs(up[1]) >= 0.9));
    vec3.cross(axes[1], up, vec3.normalize(axes[0], vec3.cross(axes[0], axes[1], up)));
    this.min.fill(Infinity);
    this.max.fill(-Infinity);
    forEachBox(this.#view, this.#addCaster);
    return this.min[2] < Infinity;
  }

  readonly #findCatcher: BoxVisitor = (box, drawer) => {
    const state = drawer && effectiveMaterial(drawer.mesh, drawer.material)?.[STATE];
    if (!inputsOf(state).includes(this.#input) || box.radius <= this.#radius || !box.isFlat()) return;
    this.#radius = box.radius;
    vec3.copy(this.axes[2], box.up);
    vec3.copy(this.centre, box.sphere);
  };

  readonly #addCaster: BoxVisitor = (box, drawer) => {
    const material = drawer && effectiveMaterial(drawer.mesh, drawer.material);
    if (!material || !isDrawnIn('shadow', drawer.castShadow, material[STATE])) return;
    const { axes, centre, min, max } = this;
    const top = vec3.dot(axes[2], box.sphere) - vec3.dot(axes[2], centre) + box.halfWidth(axes[2]);
    if (top <= 1e-4 * box.radius || vec3.distance(box.sphere, centre) > this.#radius + 3 * box.radius) return;
    for (let axis = 0; axis < 3; axis++) {
      const middle = vec3.dot(axes[axis], box.sphere) - vec3.dot(axes[axis], centre);
      min[axis] = Math.min(min[axis], middle - box.halfWidth(axes[axis]));
      max[axis] = Math.max(max[axis], middle + box.halfWidth(axes[axis]));
    }
  };
}
