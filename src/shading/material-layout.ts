/** Gives texture slots to the maps that a material has. */
import glsl from '../../shaders-glsl/materials/color-map.glsl';
import wgsl from '../../shaders-wgsl/materials/color-map.wgsl';
import { memoize } from '../base/memoize';
import type { MaterialState } from '../materials/material-state';
import { mapStep } from './map-step';
import { shaderOf, variantOf, type MaterialMap } from './material-shader';
import { textureSlot, uniformSlot, type Slot, type Step } from './program';
import { defineStruct } from './struct';

/** What every device gives a pipeline. */
export const MAX_TEXTURES = 16;

/** How a texture is wanted: as colour, as colour times its alpha for filtering without fringes, or as plain numbers. */
export type TextureForm = 'straight' | 'premultiplied' | 'data';

/** A map that is set, by the name of its property. */
interface UsedMap {
  readonly name: string;
  readonly slot: string;
}

/** How shaders see a material with one set of textures. */
export interface MaterialLayout {
  /** The maps that are applied, each with its UV transform. */
  readonly maps: readonly UsedMap[];
  /** For the slot of each of those, the slot of the texture that it reads. */
  readonly textureOf: ReadonlyMap<string, string>;
  /** The textures that are bound. Each is named after the first of the maps that read it. */
  readonly textures: readonly (UsedMap & { readonly form: TextureForm })[];
  /** The names of the maps that found no slot. */
  readonly dropped: readonly string[];
  /** The material's group: its page, and with any texture, the UV transforms and then each texture. */
  readonly slots: readonly Slot[];
  /** The type's surface steps, with those that apply the textures. */
  readonly surface: readonly Step[];
}

const COLOR_MAP: MaterialMap = {
  slot: 'colorMap',
  kind: 'color',
  apply: { code: { wgsl, glsl }, call: 'applyColorMap', sample: 'sampleColorMap' },
};

/** The layout in a pipeline that has `free` slots for the material's textures. */
export function materialLayout(state: MaterialState, free: number): MaterialLayout {
  const { leastVisibleMaps = [] } = shaderOf(state.type);
  let layout = layoutWithout(state);
  for (const name of leastVisibleMaps) {
    if (layout.textures.length <= free) break;
    // A texture's slot is freed only once all the maps that read it have gone.
    const { maps, textureOf } = layout;
    const slot = maps.find((map) => map.name === name)?.slot;
    const sharers = maps.filter((map) => textureOf.get(map.slot) === textureOf.get(slot!)).map((map) => map.name);
    if (sharers.every((each) => leastVisibleMaps.includes(each))) {
      layout = layoutWithout(state, ...layout.dropped, ...sharers);
    }
  }
  return layout;
}

/** Whether the alpha of the material's colour map says how much it covers, so that filtering must weigh by it. */
export function blendsByTexture({ isTransparent, fades }: MaterialState): boolean {
  return isTransparent && !fades;
}

const layoutWithout = memoize((state: MaterialState, ...dropped: string[]): MaterialLayout => {
  const { page } = shaderOf(state.type);
  const { maps: own, surface = [] } = variantOf(state);
  const known: Record<string, MaterialMap | undefined> = { texture: COLOR_MAP, ...own };
  const names = state.maps.filter((name) => known[name] && !dropped.includes(name));
  const maps = names.map((name) => ({ name, ...known[name]! }));
  const textureOf = new Map<string, string>();
  if (!maps.length) return { maps, textureOf, textures: [], dropped, slots: [page], surface };

  // Maps that read alpha alone come last, since any form of their texture will do for them.
  const textures: MaterialLayout['textures'][number][] = [];
  for (const map of [...maps].sort((a, b) => +(a.kind === 'alpha') - +(b.kind === 'alpha'))) {
    const form = formOf(map, state);
    const fits = (bound: (typeof textures)[number]): boolean =>
      imageOf(state, bound.name) === imageOf(state, map.name) && (map.kind === 'alpha' || bound.form === form);
    const shared = map.apply && textures.find(fits);
    if (!shared) textures.push({ name: map.name, slot: map.slot, form });
    textureOf.set(map.slot, (shared ?? map).slot);
  }

  const transforms = defineStruct('Maps', Object.fromEntries(maps.map(({ slot }) => [slot, 'mat2x4' as const])));
  const stepsOf = ({ slot, apply }: MaterialMap): Step[] =>
    apply ? [mapStep(slot, textureOf.get(slot)!, apply.code, apply.call, apply.sample)] : [];
  const bindingOf = ({ name, slot }: UsedMap): Slot => known[name]!.binding ?? textureSlot(slot);
  const colorCount = +(names[0] === 'texture');
  return {
    maps,
    textureOf,
    textures,
    dropped,
    slots: [page, uniformSlot('maps', transforms), ...textures.map(bindingOf)],
    surface: [...maps.slice(0, colorCount).flatMap(stepsOf), ...surface, ...maps.slice(colorCount).flatMap(stepsOf)],
  };
});

function imageOf({ maps, images }: MaterialState, name: string): number {
  return images[maps.indexOf(name)];
}

function formOf({ slot, kind }: MaterialMap, state: MaterialState): TextureForm {
  if (kind !== 'color') return 'data';
  return slot === COLOR_MAP.slot && blendsByTexture(state) ? 'premultiplied' : 'straight';
}
