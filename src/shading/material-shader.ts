import colorMapGlsl from '../../shaders-glsl/materials/color-map.glsl';
import standardGlsl from '../../shaders-glsl/materials/standard.glsl';
import standardMapsGlsl from '../../shaders-glsl/materials/standard-maps.glsl';
import colorMapWgsl from '../../shaders-wgsl/materials/color-map.wgsl';
import standardWgsl from '../../shaders-wgsl/materials/standard.wgsl';
import standardMapsWgsl from '../../shaders-wgsl/materials/standard-maps.wgsl';
import type { Asset } from '../assets/asset';
import { memoize } from '../base/memoize';
import { TYPE, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { defineMaterialType, STANDARD_TYPE, type MaterialType } from '../materials/material-type';
import { mapStep } from './map-step';
import { textureSlot, uniformSlot, type Slot, type Step, type StructSlot } from './program';
import { definePackedStruct, defineStruct, type FieldType } from './struct';

/** The largest uniform block that every device takes, in 4-byte words. */
const PAGE_LENGTH = 4096;
/** A page is allocated whole, so this bounds the memory that a type with few materials takes. */
export const MAX_PAGE_ROWS = 64;

/** How a texture is wanted: as colour, as colour times its alpha for filtering without fringes, or as plain numbers. */
export type TextureForm = 'straight' | 'premultiplied' | 'data';

/** One texture that a type of material may have. It is bound only while it is set. */
export interface MaterialMap {
  /** The texture's name in shaders, and that of its UV transform in `maps`. */
  readonly slot: string;
  /** Whether its bytes are data, and so are never decoded from sRGB. */
  readonly data?: boolean;
  /** Applies it, after the type's `surface` steps. Left out where those sample it themselves. */
  readonly step?: Step;
}

export interface MaterialShaderOptions {
  readonly label: string;
  /** Fields beyond those that every material has. Shaders read the field `ior` as `material_ior()`. */
  readonly uniforms?: Readonly<Record<string, FieldType>>;
  /** Textures beyond the colour map, by the name of the material's property. */
  readonly maps?: Readonly<Record<string, MaterialMap>>;
  /** Steps that may move the vertex, in the mesh's own space. */
  readonly displace?: readonly Step[];
  /** Steps that fill in the surface, after the base colour and its map, and before the other maps. */
  readonly surface?: readonly Step[];
  /** Whether those steps read `v_uvs` even where no texture is set, and `v_world`, the position in the world. */
  readonly readsAllVaryings?: boolean;
  /** Whether they may discard, so that even an opaque material must run them to cast its shadow. */
  readonly discards?: boolean;
  /** Whether the scene's lights fall on the surface. Otherwise its colour shows as it is. */
  readonly lit?: boolean;
  /** Takes the place of `STANDARD_BRDF`, for a type that reflects light in its own way. */
  readonly brdf?: Step;
  /** The type's pipelines are freed with this asset's copies. */
  readonly owner?: Asset;
}

/** How one type of material is drawn. */
export interface MaterialShader extends MaterialShaderOptions {
  /** The table in which materials of the type keep their values. */
  readonly page: StructSlot;
}

/** How shaders see a material with one set of textures. */
export interface MaterialLayout {
  /** The textures that are set, each with the name of its property. */
  readonly maps: readonly { readonly name: string; readonly slot: string; readonly form: TextureForm }[];
  /** The material's group: its page, and with any texture, the UV transforms and then each texture. */
  readonly slots: readonly Slot[];
  /** The type's surface steps, with those that apply the textures. */
  readonly surface: readonly Step[];
}

const COLOR_MAPS: Step = { wgsl: colorMapWgsl, glsl: colorMapGlsl };
const COLOR_MAP: MaterialMap = { slot: 'colorMap' };
const APPLY_COLOR_MAP = mapStep(COLOR_MAP.slot, COLOR_MAPS, 'applyColorMap', 'sampleColorMap');
const STANDARD_MAPS: Step = { wgsl: standardMapsWgsl, glsl: standardMapsGlsl };

/** A map whose texel goes to the function `apply` of `code`. */
export function appliedMap(slot: string, kind: 'color' | 'data', code: Step, apply: string): MaterialMap {
  return { slot, data: kind === 'data', step: mapStep(slot, code, apply) };
}

export const STANDARD_SHADER = defineShader({
  label: 'StandardMaterial',
  uniforms: {
    emissive: 'vec3',
    metallic: 'float',
    roughness: 'float',
    emissiveIntensity: 'float',
    normalScale: 'float',
    occlusionStrength: 'float',
  },
  maps: {
    metallicRoughnessTexture: appliedMap('metalMap', 'data', STANDARD_MAPS, 'applyMetalMap'),
    normalTexture: appliedMap('normalMap', 'data', STANDARD_MAPS, 'applyNormalMap'),
    occlusionTexture: appliedMap('occlusionMap', 'data', STANDARD_MAPS, 'applyOcclusionMap'),
    emissiveTexture: appliedMap('emissiveMap', 'color', STANDARD_MAPS, 'applyEmissiveMap'),
  },
  surface: [{ call: 'applyStandardFactors', wgsl: standardWgsl, glsl: standardGlsl }],
  lit: true,
});

const UNLIT_SHADER = defineShader({ label: 'UnlitMaterial' });

/** A type of material that brings its own shader, for a feature's subclass of `Material`. */
export function defineShadedType(options: MaterialShaderOptions): MaterialType {
  return defineMaterialType(options.label, ['texture', ...Object.keys(options.maps ?? {})], defineShader(options));
}

export function shaderOf(type: MaterialType): MaterialShader {
  if (type.shader) return type.shader as MaterialShader;
  return type === STANDARD_TYPE ? STANDARD_SHADER : UNLIT_SHADER;
}

/** Whether the material's shader reads positions in the mesh's own space, which must then not be measured otherwise. */
export function displaces(material: Material | undefined): boolean {
  return !!material && !!shaderOf(material[TYPE]).displace;
}

export const materialLayout = memoize((state: MaterialState): MaterialLayout => {
  const { type, maps: names } = state;
  const shader = shaderOf(type);
  const { page, surface = [] } = shader;
  const mapOf = (name: string): MaterialMap => shader.maps?.[name] ?? COLOR_MAP;
  const maps = names.map((name) => ({ name, slot: mapOf(name).slot, form: formOf(mapOf(name), state) }));
  if (!maps.length) return { maps, slots: [page], surface };

  const transforms = defineStruct('Maps', Object.fromEntries(maps.map(({ slot }) => [slot, 'mat2x4' as const])));
  const colorSteps = names.includes('texture') ? [APPLY_COLOR_MAP] : [];
  return {
    maps,
    slots: [page, uniformSlot('maps', transforms), ...maps.map(({ slot }) => textureSlot(slot))],
    surface: [...colorSteps, ...surface, ...names.flatMap((name) => mapOf(name).step ?? [])],
  };
});

/** Whether the alpha of the material's colour map says how much it covers, so that filtering must weigh by it. */
export function blendsByTexture({ isTransparent, fades }: MaterialState): boolean {
  return isTransparent && !fades;
}

function formOf(map: MaterialMap, state: MaterialState): TextureForm {
  if (map.data) return 'data';
  return map === COLOR_MAP && blendsByTexture(state) ? 'premultiplied' : 'straight';
}

function defineShader(options: MaterialShaderOptions): MaterialShader {
  const struct = definePackedStruct('Material', {
    color: 'vec4',
    opacity: 'float',
    alphaCutoff: 'float',
    lineWidth: 'float',
    pointSize: 'float',
    ...options.uniforms,
  });
  const rows = Math.min(MAX_PAGE_ROWS, Math.floor(PAGE_LENGTH / struct.length));
  return { ...options, page: uniformSlot('material', struct, rows) };
}
