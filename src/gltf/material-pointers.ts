/** The properties of materials in glTF's object model, and what tracks call them. */
import type { GLTF } from '@gltf-transform/core';
import type { TrackProperty } from '../animation';
import { extensionOf } from './extensions';

/** How a pointer's keys become a track's. */
export interface Conversion {
  readonly property: TrackProperty;
  /** How many numbers a value has in the file. Default 1. */
  readonly size?: number;
  /** How many of them the track takes. Default: all. */
  readonly kept?: number;
  /** Each number is multiplied by `scale`, and then gains `offset`. */
  readonly scale?: number;
  readonly offset?: number;
}

const BASE = 'pbrMetallicRoughness';
const SPEC_GLOSS = 'pbrSpecularGlossiness';

/** By the object that holds them: the material itself, its base, or an extension by the end of its name. */
const FACTORS: Record<string, Record<string, string>> = {
  '': {
    'alphaCutoff': 'alphaCutoff',
    'emissiveFactor': 'emissive',
    'normalTexture/scale': 'normalScale',
    'occlusionTexture/strength': 'occlusionStrength',
  },
  [BASE]: { baseColorFactor: 'color', metallicFactor: 'metallic', roughnessFactor: 'roughness' },
  [SPEC_GLOSS]: { diffuseFactor: 'color', specularFactor: 'specularColor', glossinessFactor: 'roughness' },
  anisotropy: { anisotropyStrength: 'anisotropy', anisotropyRotation: 'anisotropyRotation' },
  clearcoat: {
    'clearcoatFactor': 'clearcoat',
    'clearcoatRoughnessFactor': 'clearcoatRoughness',
    'clearcoatNormalTexture/scale': 'clearcoatNormalScale',
  },
  diffuse_transmission: {
    diffuseTransmissionFactor: 'diffuseTransmission',
    diffuseTransmissionColorFactor: 'diffuseTransmissionColor',
  },
  dispersion: { dispersion: 'dispersion' },
  emissive_strength: { emissiveStrength: 'emissiveIntensity' },
  ior: { ior: 'ior' },
  iridescence: {
    iridescenceFactor: 'iridescence',
    iridescenceIor: 'iridescenceIor',
    iridescenceThicknessMinimum: 'iridescenceThicknessMinimum',
    iridescenceThicknessMaximum: 'iridescenceThicknessMaximum',
  },
  sheen: { sheenColorFactor: 'sheenColor', sheenRoughnessFactor: 'sheenRoughness' },
  specular: { specularFactor: 'specular', specularColorFactor: 'specularColor' },
  transmission: { transmissionFactor: 'transmission' },
  volume: {
    thicknessFactor: 'thickness',
    attenuationDistance: 'attenuationDistance',
    attenuationColor: 'attenuationColor',
  },
};

/** Every other texture has the same name here as in glTF. */
const RENAMED_TEXTURES: Record<string, string[]> = {
  baseColorTexture: ['texture'],
  diffuseTexture: ['texture'],
  specularGlossinessTexture: ['specularColorTexture', 'glossinessTexture'],
};

const HOLDER = new RegExp(`^(?:(${BASE})/|extensions/KHR_materials_(\\w+)/)?(.*)`);
const UV_TRANSFORM = /^(\w+Texture)\/extensions\/KHR_texture_transform\/(offset|rotation|scale)$/;

/** Splits the part of a pointer that follows the material's index. */
function parse(path: string): { holder: string; field: string } | undefined {
  const [, base, extension, field] = HOLDER.exec(path)!;
  const holder = base ?? extension ?? '';
  return Object.keys(FACTORS).includes(holder) ? { holder, field } : undefined;
}

/** Gives nothing for a path that is unknown, and an empty list for one that can't change how the material looks. */
export function materialConversions(material: GLTF.IMaterial, path: string): Conversion[] | undefined {
  const { holder, field } = parse(path) ?? {};
  if (holder === undefined || !field) return undefined;
  const isSpecGloss = !!extensionOf(material, `KHR_materials_${SPEC_GLOSS}`);
  if (holder === SPEC_GLOSS && !isSpecGloss) return undefined;
  const conversions = uvConversions(material, holder, field) ?? factorConversions(material, holder, field);
  // The base of a specular-glossiness material is only a fallback.
  return conversions && holder === BASE && isSpecGloss ? [] : conversions;
}

function uvConversions(material: GLTF.IMaterial, holder: string, field: string): Conversion[] | undefined {
  const [, texture, part] = UV_TRANSFORM.exec(field) ?? [];
  const owner = holder === BASE ? material[BASE] : holder ? extensionOf(material, `KHR_materials_${holder}`) : material;
  if (!texture || !(owner as Record<string, unknown> | undefined)?.[texture]) return undefined;
  return (RENAMED_TEXTURES[texture] ?? [texture]).map((name) => ({
    property: `material.uvTransforms.${name}.${part}` as TrackProperty,
    size: part === 'rotation' ? 1 : 2,
  }));
}

function factorConversions(material: GLTF.IMaterial, holder: string, field: string): Conversion[] | undefined {
  if (!Object.keys(FACTORS[holder]).includes(field)) return undefined;
  const name = FACTORS[holder][field];
  const property = `material.${name}` as TrackProperty;
  if (field === 'glossinessFactor') return [{ property, scale: -1, offset: 1 }];
  if (name !== 'color') return [{ property, size: name === 'emissive' || name.endsWith('Color') ? 3 : 1 }];
  // An opaque material ignores alpha, whereas here an alpha below 1 would make it blend.
  return [{ property, size: 4, kept: material.alphaMode === 'BLEND' || material.alphaMode === 'MASK' ? 4 : 3 }];
}

/** Exporters leave out an extension whose factor is at its default. It is put back, so that it can be animated. */
export function addPointedExtension(material: GLTF.IMaterial, path: string): void {
  const { holder } = parse(path) ?? {};
  if (!holder || holder === BASE || holder === SPEC_GLOSS) return;
  (material.extensions ??= {})[`KHR_materials_${holder}`] ??= {};
}
