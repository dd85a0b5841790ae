import glsl from '../../shaders-glsl/shadows/shadow.glsl';
import wgsl from '../../shaders-wgsl/shadows/shadow.wgsl';
import { DiptychError } from '../backend/error';
import type { Sampler } from '../backend/resources';
import { orientDepth } from '../frame/depth';
import { depthFormatFor } from '../frame/depth-format';
import type { LightingContext, LightingPlugin, LightingShader } from '../frame/lighting/lighting-plugin';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { PassList } from '../frame/passes/pass-list';
import type { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { SMOOTH } from '../gpu/smooth-sampler';
import { TransientCache } from '../gpu/transient-cache';
import { UniformBuffer } from '../gpu/uniform-buffer';
import type { AimedLight } from '../scene/light';
import { LocalLight } from '../scene/local-light';
import { textureSlot, uniformSlot } from '../shading/program';
import { definePackedStruct } from '../shading/struct';
import { aimCascade, aimLocal, directionOf, mapCount } from './aim';
import { MapArray } from './map-array';
import { ShadowPass } from './shadow-pass';
import { ShadowedRange } from './shadowed-range';

const MAX_SHADOW_MAPS = 32;

/** The shader does the filtering, because WebGL2 doesn't promise that a shadow sampler can. */
const UNFILTERED: Sampler = { ...SMOOTH, magFilter: 'nearest', minFilter: 'nearest', mipFilter: 'nearest' };
const UNFILTERED_REVERSED: Sampler = { ...UNFILTERED, compare: 'greater-equal' };

const SHADOWS = definePackedStruct('Shadows', {
  sunTexel: 'float',
  localTexel: 'float',
  /** By a light's first map: how many it has, 1 if they are cascades, and the shadow's strength. */
  casters: ['vec4', MAX_SHADOW_MAPS],
  /** The layer, the bias, and the camera depths over which a cascade fades. */
  maps: ['vec4', MAX_SHADOW_MAPS],
  toMaps: ['mat4', MAX_SHADOW_MAPS],
});

const SHADER: LightingShader = {
  slots: [
    uniformSlot('shadows', SHADOWS),
    textureSlot('sunMaps', 'depth', '2d-array'),
    textureSlot('localMaps', 'depth', '2d-array'),
  ],
  shadowing: { wgsl, glsl },
};

/** Lists the shadow passes of one view, and hands their maps to its lit materials. */
export class ShadowMaps implements LightingPlugin {
  readonly shader = SHADER;
  readonly reads: readonly FrameTexture[];
  readonly #uniforms: UniformBuffer<keyof typeof SHADOWS.fields>;
  readonly #sun: MapArray;
  readonly #local: MapArray;
  readonly #passes: TransientCache;
  readonly #range = new ShadowedRange();
  /** By first map, the lights to draw in this frame. */
  readonly #lights = new Array<AimedLight | undefined>(MAX_SHADOW_MAPS).fill(undefined);
  #count = 0;
  /** This frame's lights that find no room. */
  readonly #refused: AimedLight[] = [];

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, SHADOWS);
    this.#sun = new MapArray(gpu, 'Sun shadow maps', 2048);
    this.#local = new MapArray(gpu, 'Local shadow maps', 1024);
    this.#passes = new TransientCache(gpu);
    this.reads = [this.#sun.texture, this.#local.texture];
  }

  /** A light out of view keeps its layers, so that turning the camera makes no texture and raises no error. */
  add(lighting: LightingContext, light: AimedLight, record: number | undefined): void {
    const first = this.#count;
    const count = mapCount(light);
    if (first + count > MAX_SHADOW_MAPS) {
      this.#refused.push(light);
      return;
    }
    this.#count += count;
    this.#arrayFor(light).reserve(count, light.shadow!.size);
    if (record === undefined) return;
    this.#lights[first] = light;
    lighting.setShadow(record, first + 1);
  }

  addPasses(passes: PassList, lighting: LightingContext): void {
    const { data, offsets } = this.#uniforms;
    if (this.#refused.length) this.#reportRefused(lighting);
    // Light can pass through two caps and meet no face, but not through one. A lamp's depths need a float.
    const { limits } = lighting.gpu;
    const drawsCaps = lighting.content.index.cappedPlanes > 1;
    this.#sun.describe(depthFormatFor(drawsCaps, limits));
    this.#local.describe(depthFormatFor(drawsCaps && limits.floatDepthStencil, limits));
    for (let map = 0; map < this.#count; map++) {
      const light = this.#lights[map];
      this.#lights[map] = undefined;
      if (light) this.#addPassesOf(light, map, passes, lighting);
    }
    this.#count = 0;
    this.#passes.sweep();
    data[offsets.sunTexel] = 1 / this.#sun.texture.width;
    data[offsets.localTexel] = 1 / this.#local.texture.width;
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.#sun.texture.texture, UNFILTERED);
    bindings.setTexture(first + 2, this.#local.texture.texture, UNFILTERED_REVERSED);
  }

  release(): void {
    for (const part of [this.#uniforms, this.#passes, ...this.reads]) part.release();
  }

  #reportRefused({ content }: LightingContext): void {
    const { length, 0: subject } = this.#refused.splice(0);
    const cause = `A view takes ${MAX_SHADOW_MAPS} shadow maps.`;
    const message = `${cause} It leaves out the shadows of ${length} of its lights, from ${subject} on. Use fewer.`;
    content.faults.report(new DiptychError('too-many-shadows', message, { subject }), content.index, 'shadows');
  }

  #arrayFor(light: AimedLight): MapArray {
    return light instanceof LocalLight ? this.#local : this.#sun;
  }

  #addPassesOf(light: AimedLight, first: number, passes: PassList, lighting: LightingContext): void {
    const { view, content } = lighting;
    const { data, offsets } = this.#uniforms;
    const count = mapCount(light);
    const array = this.#arrayFor(light);
    const { texture } = array;
    data[offsets.casters + 4 * first] = count;
    data[offsets.casters + 4 * first + 1] = array === this.#sun ? 1 : 0;
    data[offsets.casters + 4 * first + 2] = light.shadow!.strength;
    if (array === this.#sun) this.#range.update(lighting, light.shadow!.distance, directionOf(light));
    for (let i = 0; i < count; i++) {
      const pass = this.#passes.get(ShadowPass, first + i);
      if (light instanceof LocalLight) aimLocal(pass, light, i, texture.width);
      else aimCascade(pass, light, i, texture.width, view, this.#range);
      pass.drawTo(content, texture, array.nextLayer++);
      passes.add(pass);

      const at = offsets.maps + 4 * (first + i);
      data[at] = pass.depthLayer;
      data[at + 1] = pass.texel * light.shadow!.bias;
      data[at + 2] = pass.fadeStart;
      data[at + 3] = pass.fadeEnd;
      const toMap = orientDepth(view.fromOrigin(pass.view.worldToClip), pass.setup.depthMode);
      data.set(toMap, offsets.toMaps + 16 * (first + i));
    }
  }
}
