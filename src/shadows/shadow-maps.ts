import glsl from '../../shaders-glsl/shadows/shadow.glsl';
import wgsl from '../../shaders-wgsl/shadows/shadow.wgsl';
import { DiptychError } from '../backend/error';
import type { DepthFormat, Sampler } from '../backend/resources';
import { orientDepth } from '../frame/depth';
import { depthFormatFor } from '../frame/depth-format';
import type { LightingContext, LightingPlugin, LightingShader } from '../frame/lighting/lighting-plugin';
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
import { LocalMaps, SunMaps, type MapArray } from './map-array';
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

const SUN = 0;
const LOCAL = 1;
const KINDS = [SunMaps, LocalMaps];

/** Lists the shadow passes of one view, and hands their maps to its lit materials. */
export class ShadowMaps implements LightingPlugin {
  readonly shader = SHADER;
  /** By kind: the view's own maps, or those of an earlier view that would be the same. */
  readonly reads: MapArray[] = [];
  readonly #uniforms: UniformBuffer<keyof typeof SHADOWS.fields>;
  readonly #ownArrays: TransientCache;
  readonly #range = new ShadowedRange();
  /** By first map: this frame's lights, and whether they reach anything in view. */
  readonly #lights = new Array<AimedLight | undefined>(MAX_SHADOW_MAPS).fill(undefined);
  readonly #isInView = new Array<boolean>(MAX_SHADOW_MAPS).fill(false);
  #count = 0;
  /** This frame's lights that find no room. */
  readonly #refused: AimedLight[] = [];

  constructor(gpu: Gpu) {
    this.#uniforms = new UniformBuffer(gpu, SHADOWS);
    this.#ownArrays = new TransientCache(gpu);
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
    this.#lights[first] = light;
    this.#isInView[first] = record !== undefined;
    if (record !== undefined) lighting.setShadow(record, first + 1);
  }

  addPasses(passes: PassList, lighting: LightingContext): void {
    const { data, offsets } = this.#uniforms;
    const { reads } = this;
    if (this.#refused.length) this.#reportRefused(lighting);
    this.#ownArrays.sweep();
    // Light can pass through two caps and meet no face, but not through one. A lamp's depths need a float.
    const { limits } = lighting.gpu;
    const drawsCaps = lighting.content.index.cappedPlanes > 1;
    for (let kind = SUN; kind <= LOCAL; kind++) {
      const format = depthFormatFor(drawsCaps && (kind === SUN || limits.floatDepthStencil), limits);
      reads[kind] = findListed(kind, passes, lighting) ?? this.#fitOwn(kind, format, lighting);
    }
    for (let map = 0; map < this.#count; map++) {
      const light = this.#lights[map];
      this.#lights[map] = undefined;
      if (light && this.#isInView[map]) this.#addPassesOf(light, map, passes, lighting);
    }
    this.#count = 0;
    data[offsets.sunTexel] = 1 / reads[SUN].width;
    data[offsets.localTexel] = 1 / reads[LOCAL].width;
  }

  bind(bindings: Bindings, first: number): void {
    bindings.setBuffer(first, this.#uniforms.upload());
    bindings.setTexture(first + 1, this.reads[SUN].texture, UNFILTERED);
    bindings.setTexture(first + 2, this.reads[LOCAL].texture, UNFILTERED_REVERSED);
  }

  release(): void {
    this.#uniforms.release();
    this.#ownArrays.release();
  }

  #reportRefused({ content }: LightingContext): void {
    const { length, 0: subject } = this.#refused.splice(0);
    const cause = `A view takes ${MAX_SHADOW_MAPS} shadow maps.`;
    const message = `${cause} It leaves out the shadows of ${length} of its lights, from ${subject} on. Use fewer.`;
    content.faults.report(new DiptychError('too-many-shadows', message, { subject }), content.index, 'shadows');
  }

  #fitOwn(kind: number, format: DepthFormat, lighting: LightingContext): MapArray {
    const array = this.#ownArrays.get<MapArray>(KINDS[kind]);
    array.begin(lighting);
    for (let map = 0; map < this.#count; map++) {
      const light = this.#lights[map];
      if (light && kindOf(light) === kind) array.reserve(light);
    }
    array.fit(format);
    return array;
  }

  #addPassesOf(light: AimedLight, first: number, passes: PassList, lighting: LightingContext): void {
    const { view, content } = lighting;
    const { data, offsets } = this.#uniforms;
    const count = mapCount(light);
    const kind = kindOf(light);
    const array = this.reads[kind];
    const isListed = passes.has(array.passFor(light, 0));
    data[offsets.casters + 4 * first] = count;
    data[offsets.casters + 4 * first + 1] = kind === SUN ? 1 : 0;
    data[offsets.casters + 4 * first + 2] = light.shadow!.strength;
    if (kind === SUN && !isListed) this.#range.update(lighting, light.shadow!.distance, directionOf(light));
    for (let i = 0; i < count; i++) {
      const pass = array.passFor(light, i);
      if (!isListed) {
        if (light instanceof LocalLight) aimLocal(pass, light, i, array.width);
        else aimCascade(pass, light, i, array.width, view, this.#range);
        pass.follow(content);
        passes.add(pass);
      }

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

function kindOf(light: AimedLight): number {
  return light instanceof LocalLight ? LOCAL : SUN;
}

/** Maps of this kind that an earlier view of the same destination draws, and that this one can read too. */
function findListed(kind: number, passes: PassList, lighting: LightingContext): MapArray | undefined {
  for (let i = 0; i < passes.count; i++) {
    const { depth } = passes.get(i);
    if (depth instanceof KINDS[kind] && depth.serves(lighting)) return depth;
  }
  return undefined;
}
