import glsl from '../../shaders-glsl/fog/fog.glsl';
import wgsl from '../../shaders-wgsl/fog/fog.wgsl';
import type { LightingContext, LightingPlugin, LightingShader } from '../frame/lighting/lighting-plugin';
import type { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { FogSettings } from '../scene/fog-settings';
import { ADD_TO_VIEW } from '../scene/seams';
import { uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';

const FOG = defineStruct('Fog', { color: 'vec3', near: 'float', slope: 'float', density: 'float' });
const SHADER: LightingShader = { slots: [uniformSlot('fog', FOG)], finishing: [{ call: 'applyFog', wgsl, glsl }] };

/** Fades every material towards a colour with distance, as `scene.fog`. The background and the skybox stay clear. */
export class Fog extends FogSettings {
  /** @internal */
  [ADD_TO_VIEW](lighting: LightingContext): void {
    const { data, offsets } = lighting.use(ViewFog).uniforms;
    for (let i = 0; i < 3; i++) data[offsets.color + i] = this.color[i];
    data[offsets.near] = this.near;
    data[offsets.slope] = 1 / Math.max(this.far - this.near, 1e-9);
    data[offsets.density] = this.density;
  }
}

class ViewFog implements LightingPlugin {
  readonly shader = SHADER;
  readonly uniforms: UniformBuffer<keyof typeof FOG.fields>;

  constructor(gpu: Gpu) {
    this.uniforms = new UniformBuffer(gpu, FOG);
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.uniforms.upload());
  }

  release(): void {
    this.uniforms.release();
  }
}
