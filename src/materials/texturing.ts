/** All that a material needs only once it has a texture. It is reached through the texture, to spare apps with none. */
import colorMapGlsl from '../../shaders-glsl/color-map.glsl';
import mapUvGlsl from '../../shaders-glsl/map-uv.glsl';
import emissiveMapGlsl from '../../shaders-glsl/standard-emissive-map.glsl';
import metalMapGlsl from '../../shaders-glsl/standard-metal-map.glsl';
import normalMapGlsl from '../../shaders-glsl/standard-normal-map.glsl';
import occlusionMapGlsl from '../../shaders-glsl/standard-occlusion-map.glsl';
import colorMapWgsl from '../../shaders-wgsl/color-map.wgsl';
import mapUvWgsl from '../../shaders-wgsl/map-uv.wgsl';
import emissiveMapWgsl from '../../shaders-wgsl/standard-emissive-map.wgsl';
import metalMapWgsl from '../../shaders-wgsl/standard-metal-map.wgsl';
import normalMapWgsl from '../../shaders-wgsl/standard-normal-map.wgsl';
import occlusionMapWgsl from '../../shaders-wgsl/standard-occlusion-map.wgsl';
import type { Gpu } from '../gpu/gpu';
import { MapBindings } from '../gpu/map-bindings';
import { pageSlot } from '../gpu/material-pages';
import { textureSlot, uniformSlot, type Slot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Material } from './material';

const MAP_UV: Step = { wgsl: mapUvWgsl, glsl: mapUvGlsl };

/** By slot. A texture in any other slot is sampled by its type's own steps. */
const MAP_STEPS: Record<string, Step> = {
  colorMap: { call: 'applyColorMap', wgsl: colorMapWgsl, glsl: colorMapGlsl },
  metalMap: { call: 'applyMetalMap', wgsl: metalMapWgsl, glsl: metalMapGlsl },
  normalMap: { call: 'applyNormalMap', wgsl: normalMapWgsl, glsl: normalMapGlsl },
  occlusionMap: { call: 'applyOcclusionMap', wgsl: occlusionMapWgsl, glsl: occlusionMapGlsl },
  emissiveMap: { call: 'applyEmissiveMap', wgsl: emissiveMapWgsl, glsl: emissiveMapGlsl },
};

/** The textures that one material has set, as its shaders see them. */
export class Texturing {
  /** Their property names, in the type's order. */
  readonly names: readonly string[];
  /** The material's group: its page, the UV transforms, and then each texture. */
  readonly slots: readonly Slot[];
  /** The type's surface steps, with those that apply the textures. */
  readonly surface: readonly Step[];

  constructor({ type, mapNames }: Material) {
    const slots = mapNames.map((name) => type.textures[name].slot);
    const maps = defineStruct('Maps', Object.fromEntries(slots.map((slot) => [slot, 'mat2x4' as const])));
    this.names = mapNames;
    this.slots = [pageSlot(type), uniformSlot('maps', maps), ...slots.map((slot) => textureSlot(slot))];
    const steps = mapNames.flatMap((name, i) => MAP_STEPS[slots[i]] ?? type.textures[name].step ?? []);
    const colorSteps = steps.splice(0, +slots.includes('colorMap'));
    this.surface = [MAP_UV, ...colorSteps, ...(type.surface ?? []), ...steps];
  }

  bind(gpu: Gpu, label: string): MapBindings {
    return new MapBindings(gpu, label, this);
  }
}
