import glsl from '../../../shaders-glsl/shadows/shadow.glsl';
import wgsl from '../../../shaders-wgsl/shadows/shadow.wgsl';
import { DiptychError } from '../../backend/error';
import type { Sampler } from '../../backend/resources';
import type { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { Retainer } from '../../gpu/retainer';
import { SMOOTH } from '../../gpu/smooth-sampler';
import { UniformBuffer } from '../../gpu/uniform-buffer';
import { textureSlot, uniformSlot } from '../../shading/program';
import { definePackedStruct } from '../../shading/struct';
import type { AimedLight } from '../light';
import type { LightingPlugin } from '../lighting-plugin';
import type { ViewLighting } from '../view-lighting';
import { aimCascade, aimLocal, isLocal, mapCount } from './aim';
import { MapStack } from './map-stack';
import { ShadowMap } from './shadow-map';

const MAX_SHADOW_MAPS = 32;
const RECORD_SHADOW = 3;

/** The shader does the filtering, because WebGL2 doesn't promise that a shadow sampler can. */
const UNFILTERED: Sampler = { ...SMOOTH, magFilter: 'nearest', minFilter: 'nearest', mipFilter: 'nearest' };

const SHADOWS = definePackedStruct('Shadows', {
  sunTexel: 'float',
  localTexel: 'float',
  /** By a light's first map: how many it has, 1 if they are cascades, and the shadow's strength. */
  casters: ['vec4', MAX_SHADOW_MAPS],
  /** The layer, the bias, and the camera depths over which a cascade fades. */
  maps: ['vec4', MAX_SHADOW_MAPS],
  toMaps: ['mat4', MAX_SHADOW_MAPS],
});

/** Draws the shadow maps of one view, and hands them to its lit materials. */
export class ShadowMaps implements LightingPlugin {
  readonly variant = 'shadows';
  readonly slots = [
    uniformSlot('shadows', SHADOWS),
    textureSlot('sunMaps', 'depth', '2d-array'),
    textureSlot('localMaps', 'depth', '2d-array'),
  ];
  readonly shadowing = { wgsl, glsl };
  readonly #uniforms: UniformBuffer<keyof typeof SHADOWS.fields>;
  readonly #sun: MapStack;
  readonly #local: MapStack;
  readonly #maps: Retainer;
  /** By first map, the lights to draw in this frame. */
  readonly #lights = new Array<AimedLight | undefined>(MAX_SHADOW_MAPS).fill(undefined);
  #count = 0;

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, SHADOWS);
    this.#sun = new MapStack(gpu, 2048);
    this.#local = new MapStack(gpu, 1024);
    this.#maps = new Retainer(gpu);
  }

  /** A light out of view keeps its room, so that turning the camera makes no texture and raises no error. */
  add({ subject, uniforms }: ViewLighting, light: AimedLight, record: number | undefined): void {
    const first = this.#count;
    const count = mapCount(light);
    if (first + count > MAX_SHADOW_MAPS) {
      const message = `A view needs more than ${MAX_SHADOW_MAPS} shadow maps, so ${light} casts none. Use fewer.`;
      return subject.faults.report(new DiptychError('too-many-shadows', message, { subject: light }));
    }
    this.#count += count;
    (isLocal(light) ? this.#local : this.#sun).reserve(count, light.shadow!.size);
    if (record === undefined) return;
    this.#lights[first] = light;
    uniforms.data[record + RECORD_SHADOW] = first + 1;
  }

  finish(lighting: ViewLighting, bindings: Bindings, first: number): void {
    const { data, offsets } = this.#uniforms;
    this.#sun.fit();
    this.#local.fit();
    for (let map = 0; map < this.#count; map++) {
      const light = this.#lights[map];
      this.#lights[map] = undefined;
      if (light) this.#draw(lighting, light, map);
    }
    this.#count = 0;
    this.#maps.sweep();
    data[offsets.sunTexel] = 1 / this.#sun.texture.width;
    data[offsets.localTexel] = 1 / this.#local.texture.width;
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.#sun.texture, UNFILTERED);
    bindings.setTexture(first + 2, this.#local.texture, UNFILTERED);
  }

  release(): void {
    for (const part of [this.#uniforms, this.#sun, this.#local, this.#maps]) part.release();
  }

  #draw({ subject, meshes }: ViewLighting, light: AimedLight, first: number): void {
    const { data, offsets } = this.#uniforms;
    const count = mapCount(light);
    const stack = isLocal(light) ? this.#local : this.#sun;
    const { texture } = stack;
    data[offsets.casters + 4 * first] = count;
    data[offsets.casters + 4 * first + 1] = +!isLocal(light);
    data[offsets.casters + 4 * first + 2] = light.shadow!.strength;
    for (let i = 0; i < count; i++) {
      const map = this.#maps.keep(first + i, ShadowMap);
      const at = offsets.maps + 4 * (first + i);
      if (isLocal(light)) aimLocal(map, light, i, texture.width);
      else aimCascade(map, light, i, texture.width, meshes.lens);
      data[at] = stack.next;
      data[at + 1] = map.texel * light.shadow!.bias;
      data[at + 2] = map.fadeStart;
      data[at + 3] = map.fadeEnd;
      map.draw(subject, texture, stack.next++);
      data.set(map.meshes.lens.worldToClip, offsets.toMaps + 16 * (first + i));
    }
  }
}
