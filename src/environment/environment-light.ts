import glsl from '../../shaders-glsl/environment/light.glsl';
import sampleGlsl from '../../shaders-glsl/environment/sample.glsl';
import specularGlsl from '../../shaders-glsl/environment/specular.glsl';
import wgsl from '../../shaders-wgsl/environment/light.wgsl';
import sampleWgsl from '../../shaders-wgsl/environment/sample.wgsl';
import specularWgsl from '../../shaders-wgsl/environment/specular.wgsl';
import type { LightingPlugin, LightingShader } from '../frame/lighting/lighting-plugin';
import type { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { SMOOTH } from '../gpu/smooth-sampler';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { EnvironmentAsset } from '../scene/environment-asset';
import { MICROFACET } from '../shading/mesh-steps';
import { textureSlot, uniformSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { READ_MAPS, type EnvironmentCopy } from './environment-copy';
import { IRRADIANCE_SIDE } from './irradiance';
import { REFLECTANCE_SIDE } from './reflectance';

const ENVIRONMENT = defineStruct('Environment', { turn: 'vec2', gain: 'float' });

const SAMPLE: Step = {
  wgsl: sampleWgsl,
  glsl: sampleGlsl,
  uses: [READ_MAPS],
  constants: { IRRADIANCE_SIDE, REFLECTANCE_SIDE },
};

const SHADER: LightingShader = {
  slots: [
    uniformSlot('environment', ENVIRONMENT),
    textureSlot('radiance', 'color', 'cube'),
    textureSlot('environmentTables'),
  ],
  environment: {
    declarations: { wgsl: specularWgsl, glsl: specularGlsl, uses: [MICROFACET, SAMPLE] },
    standard: { call: 'applyEnvironment', wgsl, glsl },
  },
};

/** Adds a scene's environment to what one view's lit materials reflect. */
export class EnvironmentLight implements LightingPlugin {
  readonly shader = SHADER;
  readonly #uniforms: UniformBuffer<keyof typeof ENVIRONMENT.fields>;
  #copy!: EnvironmentCopy;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, ENVIRONMENT);
  }

  show({ rotation, intensity }: EnvironmentAsset, copy: EnvironmentCopy): void {
    const { data, offsets } = this.#uniforms;
    this.#copy = copy;
    data[offsets.turn] = Math.cos(rotation);
    data[offsets.turn + 1] = Math.sin(rotation);
    data[offsets.gain] = intensity * copy.scale;
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.#copy.radiance, SMOOTH);
    bindings.setTexture(first + 2, this.#copy.tables, SMOOTH);
  }

  release(): void {
    this.#uniforms.release();
  }
}
