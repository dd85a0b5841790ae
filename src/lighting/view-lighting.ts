import brdfGlsl from '../../shaders-glsl/brdf.glsl';
import directLightGlsl from '../../shaders-glsl/direct-light.glsl';
import brdfWgsl from '../../shaders-wgsl/brdf.wgsl';
import directLightWgsl from '../../shaders-wgsl/direct-light.wgsl';
import { DiptychError } from '../backend/error';
import { VIEW_SLOT, type Lens } from '../frame/lens';
import type { Subject } from '../frame/mesh-pass';
import type { PassSetup } from '../frame/pass-setup';
import type { Film } from '../frame/view-painter';
import { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { AFFINE_LENGTH } from '../math/affine';
import type { Scene } from '../scene/scene';
import { uniformSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { AmbientLight } from './light';

export const MAX_DIRECTIONAL_LIGHTS = 8;

const LIGHTS = defineStruct('Lights', {
  ambient: 'vec3',
  directionalCount: 'float',
  towards: ['vec4', MAX_DIRECTIONAL_LIGHTS],
  colors: ['vec4', MAX_DIRECTIONAL_LIGHTS],
});

const LIGHTING: readonly Step[] = [
  { wgsl: brdfWgsl, glsl: brdfGlsl },
  { call: 'applyDirectLight', wgsl: directLightWgsl, glsl: directLightGlsl },
];

/** Hands a scene's lights to the shaders of one view. */
export class ViewLighting {
  readonly #lights: UniformBuffer<keyof typeof LIGHTS.fields>;
  readonly #bindings: Bindings;
  #setup: PassSetup | undefined;

  constructor(gpu: Gpu) {
    this.#lights = new UniformBuffer(gpu, LIGHTS);
    this.#bindings = new Bindings(gpu, 'View', [VIEW_SLOT, uniformSlot('lights', LIGHTS)]);
  }

  update(scene: Scene, subject: Subject, lens: Lens, { format, samples }: Film): PassSetup {
    const bindings = this.#bindings;
    this.#pack(scene, subject);
    bindings.setBuffer(0, lens.uniforms.upload());
    bindings.setBuffer(1, this.#lights.upload());
    if (this.#setup?.colorFormat !== format) {
      this.#setup = { variant: `${format} ${samples}`, colorFormat: format, samples, bindings, lighting: LIGHTING };
    }
    return this.#setup;
  }

  release(): void {
    this.#lights.release();
    this.#bindings.release();
  }

  #pack(scene: Scene, { index: { lights, masks, matrices }, layers, faults }: Subject): void {
    const { data, offsets } = this.#lights;
    let count = 0;
    data.fill(0);
    for (const light of lights) {
      if (!(masks[light.slot] & layers)) continue;
      let colorAt = offsets.ambient;
      if (!(light instanceof AmbientLight)) {
        if (count === MAX_DIRECTIONAL_LIGHTS) {
          const message = `${scene} shows more than ${count} directional lights, so ${light} is left out. Hide one.`;
          faults.report(new DiptychError('too-many-lights', message, { subject: light }));
          continue;
        }
        // A light shines down its −Z, so the third column of its matrix points at it.
        for (let i = 0; i < 3; i++) data[offsets.towards + 4 * count + i] = matrices[light.slot * AFFINE_LENGTH + 4 * i + 2];
        colorAt = offsets.colors + 4 * count++;
      }
      for (let i = 0; i < 3; i++) data[colorAt + i] += light.color[i] * light.intensity;
    }
    data[offsets.directionalCount] = count;
  }
}
