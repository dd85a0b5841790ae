import { DiptychError } from '../../backend/error';
import type { BufferHandle } from '../../backend/resources';
import type { Gpu } from '../../gpu/gpu';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { AFFINE_LENGTH, SPHERE_LENGTH } from '../../math/affine';
import { AimedLight, type Light } from '../../scene/light';
import { LocalLight } from '../../scene/local-light';
import { ROW } from '../../scene/scene-node';
import type { ViewContent } from '../view-content';
import type { ViewUniforms } from '../view-uniforms';
import { LightGrid } from './light-grid';
import { LIGHT_RECORD, LIGHTS, MAX_DIRECTIONAL_LIGHTS, MAX_LOCAL_LIGHTS, type LightUniforms } from './light-uniforms';

/** The words that come before the local lights. They are a fortieth of all, and often all that a view has. */
const HEAD_LENGTH = LIGHTS.offsets.records + LIGHT_RECORD.length * MAX_DIRECTIONAL_LIGHTS;

/** Is told of each light that has a direction or a place. `record` is left out where it lights nothing in view. */
type LightListener = (light: AimedLight, record: number | undefined) => void;

/** Packs the lights of one view into uniforms. */
export class LightRecords {
  readonly uniforms: LightUniforms;
  readonly #view: ViewUniforms;
  readonly #added: LightListener;
  readonly #grid = new LightGrid();
  /** The way that the latest local light shines. */
  readonly #axis = new Float64Array(3);
  #directionalCount = 0;
  #localCount = 0;
  /** The first light of each kind that is over the limit. */
  #extraDirectional: Light | undefined;
  #extraLocal: Light | undefined;

  constructor(gpu: Gpu, view: ViewUniforms, added: LightListener) {
    this.uniforms = new UniformBuffer(gpu, LIGHTS);
    this.#view = view;
    this.#added = added;
  }

  write(content: ViewContent): void {
    const { lights, masks } = content.index;
    const { data, offsets } = this.uniforms;
    data.fill(0, 0, this.#usedLength);
    this.#directionalCount = this.#localCount = this.#grid.count = 0;
    this.#extraDirectional = this.#extraLocal = undefined;
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i];
      if (!(masks[light[ROW]] & content.layers)) continue;
      if (light instanceof LocalLight) this.#addLocal(light, content);
      else if (light instanceof AimedLight) this.#addDirectional(light, content);
      else this.#addColor(light, offsets.ambient);
    }
    data[offsets.directionalBits] = (1 << Math.min(this.#directionalCount, MAX_DIRECTIONAL_LIGHTS)) - 1;
    this.#grid.write(this.uniforms, this.#view);
    refuse(this.#extraDirectional, 'directional lights', this.#directionalCount, MAX_DIRECTIONAL_LIGHTS, content);
    refuse(this.#extraLocal, 'point and spot lights', this.#localCount, MAX_LOCAL_LIGHTS, content);
  }

  upload(): BufferHandle {
    return this.uniforms.upload(this.#usedLength);
  }

  get #usedLength(): number {
    return this.#grid.count ? LIGHTS.length : HEAD_LENGTH;
  }

  #addDirectional(light: AimedLight, content: ViewContent): void {
    const index = this.#directionalCount++;
    if (index >= MAX_DIRECTIONAL_LIGHTS) {
      this.#extraDirectional ??= light;
      return;
    }
    const { data, offsets } = this.uniforms;
    const at = offsets.records + LIGHT_RECORD.length * index;
    // A light shines down its −Z, so the third column of its matrix points at it.
    const column = light[ROW] * AFFINE_LENGTH + 2;
    for (let i = 0; i < 3; i++) data[at + LIGHT_RECORD.position + i] = content.index.matrices[column + 4 * i];
    this.#addColor(light, at + LIGHT_RECORD.color);
    this.#added(light, at);
  }

  #addLocal(light: LocalLight, content: ViewContent): void {
    // Lights out of view count too, so that the error doesn't wait for the camera to turn.
    if (++this.#localCount > MAX_LOCAL_LIGHTS) {
      this.#extraLocal ??= light;
      return;
    }
    const grid = this.#grid;
    const { frustum, origin } = this.#view;
    const { matrices } = content.index;
    this.#bound(light, matrices, grid.count * SPHERE_LENGTH);
    if (!content.preparing && !frustum.intersects(grid.spheres, grid.count * SPHERE_LENGTH)) {
      return this.#added(light, undefined);
    }

    const { data } = this.uniforms;
    const at = HEAD_LENGTH + LIGHT_RECORD.length * grid.count++;
    const column = light[ROW] * AFFINE_LENGTH + 3;
    for (let i = 0; i < 3; i++) data[at + LIGHT_RECORD.position + i] = matrices[column + 4 * i] - origin[i];
    data[at + LIGHT_RECORD.falloff] = light.range ** -4;
    this.#addColor(light, at + LIGHT_RECORD.color);
    if (light.outerAngle < Math.PI) this.#writeCone(light, at + LIGHT_RECORD.cone);
    this.#added(light, at);
  }

  /** Writes the ramp of KHR_lights_punctual, less 1, so that zeros mean full light. */
  #writeCone({ innerAngle, outerAngle }: LocalLight, at: number): void {
    const { data } = this.uniforms;
    const outer = Math.cos(outerAngle);
    const scale = 1 / Math.max(Math.cos(innerAngle) - outer, 0.001);
    for (let i = 0; i < 3; i++) data[at + i] = -this.#axis[i] * scale;
    data[at + 3] = -outer * scale - 1;
  }

  /** Works out the light's axis, and writes the sphere around what it reaches into the grid. */
  #bound(light: LocalLight, matrices: Float64Array, at: number): void {
    const { range, outerAngle } = light;
    const { spheres } = this.#grid;
    const from = light[ROW] * AFFINE_LENGTH;
    const length = Math.sqrt(matrices[from + 2] ** 2 + matrices[from + 6] ** 2 + matrices[from + 10] ** 2) || 1;
    // A cone under 60° fits a smaller sphere, with the light on its surface.
    const shift = outerAngle < Math.PI / 3 && range < Infinity ? range / (2 * Math.cos(outerAngle)) : 0;
    for (let i = 0; i < 3; i++) {
      this.#axis[i] = -matrices[from + 4 * i + 2] / length;
      spheres[at + i] = matrices[from + 4 * i + 3] + shift * this.#axis[i];
    }
    spheres[at + 3] = shift || range;
  }

  #addColor({ color, intensity }: Light, at: number): void {
    for (let i = 0; i < 3; i++) this.uniforms.data[at + i] += color[i] * intensity;
  }
}

function refuse(first: Light | undefined, kind: string, count: number, limit: number, content: ViewContent): void {
  if (!first) return;
  const cause = `A view shows ${count} ${kind}, and takes ${limit}.`;
  const message = `${cause} It leaves out ${count - limit}, from ${first} on. Hide some.`;
  content.faults.report(new DiptychError('too-many-lights', message, { subject: first }), content.index, kind);
}
