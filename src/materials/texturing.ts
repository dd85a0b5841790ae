/** All that a material needs only once it has a texture. It is reached through the texture, to spare apps with none. */
import glsl from '../../shaders-glsl/materials/standard-maps.glsl';
import wgsl from '../../shaders-wgsl/materials/standard-maps.wgsl';
import type { Gpu } from '../gpu/gpu';
import { MapBindings } from '../gpu/map-bindings';
import { pageSlot } from '../gpu/material-pages';
import { MAPS, mapStep } from '../shading/map-step';
import { textureSlot, uniformSlot, type Slot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import type { Material } from './material';

const STANDARD_MAPS: Step = { wgsl, glsl };

/** By slot. A texture in any other slot is sampled by its type's own steps. */
const MAP_STEPS: Record<string, Step> = {
  colorMap: mapStep('colorMap', MAPS, 'applyColorMap'),
  metalMap: mapStep('metalMap', STANDARD_MAPS, 'applyMetalMap'),
  normalMap: mapStep('normalMap', STANDARD_MAPS, 'applyNormalMap'),
  occlusionMap: mapStep('occlusionMap', STANDARD_MAPS, 'applyOcclusionMap'),
  emissiveMap: mapStep('emissiveMap', STANDARD_MAPS, 'applyEmissiveMap'),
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
    this.surface = [...colorSteps, ...(type.surface ?? []), ...steps];
  }

  bind(gpu: Gpu, label: string): MapBindings {
    return new MapBindings(gpu, label, this);
  }
}
