import glsl from '../../shaders-glsl/lighting/fog.glsl';
import wgsl from '../../shaders-wgsl/lighting/fog.wgsl';
import type { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { checkNumber } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { uniformSlot } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { LightingPlugin } from './lighting-plugin';
import type { ViewLighting } from './view-lighting';

/** Each is also a property of the fog, and can be set later. Give `far`, `density` or both. */
export interface FogOptions {
  /** Default white. It usually matches the scene's background. */
  color?: Color;
  /** The distance from the camera at which fog starts. Default 0. */
  near?: number;
  /** The distance at which it hides everything, having thickened evenly from `near`. Default `Infinity`. */
  far?: number;
  /** Each unit of distance past `near` lets through e^−density of the light. Default 0, or 0.02 with no `far`. */
  density?: number;
}

const OWNER = 'Fog';
const FOG = defineStruct('Fog', { color: 'vec3', near: 'float', slope: 'float', density: 'float' });

/** Fades every material towards a colour with distance, as `scene.fog`. The background and the skybox stay clear. */
export class Fog {
  #color!: Rgba;
  #near!: number;
  #far!: number;
  #density!: number;

  constructor({ color = [1, 1, 1], near = 0, far = Infinity, density = far < Infinity ? 0 : 0.02 }: FogOptions = {}) {
    this.color = color;
    this.near = near;
    this.far = far;
    this.density = density;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = parseColor(OWNER, 'color', color);
  }

  get near(): number {
    return this.#near;
  }

  set near(near: number) {
    this.#near = checkNumber(OWNER, 'near', near);
  }

  get far(): number {
    return this.#far;
  }

  set far(far: number) {
    this.#far = far === Infinity ? far : checkNumber(OWNER, 'far', far);
  }

  get density(): number {
    return this.#density;
  }

  set density(density: number) {
    this.#density = checkNumber(OWNER, 'density', density, 0);
  }

  /** @internal */
  veil(lighting: ViewLighting): void {
    const { data, offsets } = lighting.use(ViewFog).uniforms;
    for (let i = 0; i < 3; i++) data[offsets.color + i] = this.#color[i];
    data[offsets.near] = this.#near;
    data[offsets.slope] = 1 / Math.max(this.#far - this.#near, 1e-9);
    data[offsets.density] = this.#density;
  }
}

class ViewFog implements LightingPlugin {
  readonly variant = 'fog';
  readonly slots = [uniformSlot('fog', FOG)];
  readonly finishing = [{ call: 'applyFog', wgsl, glsl }];
  readonly uniforms: UniformBuffer<keyof typeof FOG.fields>;

  constructor(gpu: Gpu) {
    this.uniforms = new UniformBuffer(gpu, FOG);
  }

  finish(_: ViewLighting, bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.uniforms.upload());
  }

  release(): void {
    this.uniforms.release();
  }
}
