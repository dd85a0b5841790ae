import glsl from '../../../shaders-glsl/environment/light.glsl';
import wgsl from '../../../shaders-wgsl/environment/light.wgsl';
import type { ColorTier } from '../../frame/stage';
import type { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { SMOOTH } from '../../gpu/smooth-sampler';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { textureSlot, uniformSlot } from '../../shading/program';
import { defineStruct } from '../../shading/struct';
import type { LightingPlugin } from '../lighting-plugin';
import type { ViewLighting } from '../view-lighting';
import type { Environment } from './environment';
import { copyEnvironment, READ_MAPS, type EnvironmentCopy } from './environment-copy';

const ENVIRONMENT = defineStruct('Environment', { turn: 'vec2', gain: 'float' });

/** Adds a scene's environment to what one view's lit materials reflect. */
export class EnvironmentLight implements LightingPlugin {
  readonly variant = 'environment';
  readonly slots = [
    uniformSlot('environment', ENVIRONMENT),
    textureSlot('radiance', 'color', 'cube'),
    textureSlot('reflectance'),
  ];
  readonly lighting = [READ_MAPS, { call: 'applyEnvironment', wgsl, glsl }];
  readonly #gpu: Gpu;
  readonly #uniforms: UniformBuffer<keyof typeof ENVIRONMENT.fields>;
  #copy!: EnvironmentCopy;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#uniforms = new UniformBuffer(gpu, ENVIRONMENT);
  }

  show(environment: Environment, tier: ColorTier): void {
    const { data, offsets } = this.#uniforms;
    this.#copy = copyEnvironment(this.#gpu, environment, tier);
    data[offsets.turn] = Math.cos(environment.rotation);
    data[offsets.turn + 1] = Math.sin(environment.rotation);
    data[offsets.gain] = environment.intensity * environment.panorama.scale;
  }

  finish(_: ViewLighting, bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.#copy.radiance, SMOOTH);
    bindings.setTexture(first + 2, this.#copy.reflectance, SMOOTH);
  }

  release(): void {
    this.#uniforms.release();
  }
}
