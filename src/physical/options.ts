import { STANDARD_OPTIONS, type StandardMaterialOptions } from '../materials/standard-material';
import type { Color } from '../math/color';
import type { OptionKinds } from '../math/options';
import type { Texture } from '../textures/texture';

/** Each texture multiplies the option that it is named after, unless it says otherwise. */
export interface PhysicalMaterialOptions extends StandardMaterialOptions {
  /** The index of refraction, which sets how strong reflections are head-on. Default 1.5, and 0 is infinite. */
  ior?: number;
  /** 0 to 1: the strength of a non-metal's reflections. Default 1. */
  specular?: number;
  /** By its alpha. */
  specularTexture?: Texture;
  /** Tints those reflections where the surface is seen head-on. Default white. */
  specularColor?: Color;
  specularColorTexture?: Texture;
  /** Its alpha multiplies 1 − `roughness`, as in a specular-glossiness material. */
  glossinessTexture?: Texture;

  /** The glow of fibres seen at a slant, as on velvet. Default black, which is none. */
  sheenColor?: Color;
  sheenColorTexture?: Texture;
  /** 0 to 1. The more, the further in from the outline the sheen shows. Default 0.5. */
  sheenRoughness?: number;
  /** By its alpha. */
  sheenRoughnessTexture?: Texture;

  /** 0 to 1: how much of a non-metal is glass. `color` tints it, and `roughness` blurs it. Default 0. */
  transmission?: number;
  /** By its red. */
  transmissionTexture?: Texture;
  /** How far light travels through the mesh, in the mesh's units. Default 0, a thin wall that bends no light. */
  thickness?: number;
  /** By its green. */
  thicknessTexture?: Texture;
  /** What white light has become after `attenuationDistance` of that way. Default white. */
  attenuationColor?: Color;
  /** In the world's units. Default `Infinity`. */
  attenuationDistance?: number;
  /** How far thick glass parts colours: 20 divided by the Abbe number. Default 0. */
  dispersion?: number;

  /** 0 to 1: how much of the diffuse light leaves on the far side, as through a leaf. Default 0. */
  diffuseTransmission?: number;
  /** By its alpha. */
  diffuseTransmissionTexture?: Texture;
  /** The colour of that light. Default white. */
  diffuseTransmissionColor?: Color;
  diffuseTransmissionColorTexture?: Texture;

  /** 0 to 1: a clear layer over all else, as on a car. Default 0. */
  clearcoat?: number;
  /** By its red. */
  clearcoatTexture?: Texture;
  /** 0 to 1. Default 0. */
  clearcoatRoughness?: number;
  /** By its green. */
  clearcoatRoughnessTexture?: Texture;
  /** The coat's own normals. Without it the coat is smooth, whatever `normalTexture` holds. */
  clearcoatNormalTexture?: Texture;
  /** Multiplies their tilt. Default 1. */
  clearcoatNormalScale?: number;

  /** 0 to 1: a thin film that colours reflections, as on a bubble. Default 0. */
  iridescence?: number;
  /** By its red. */
  iridescenceTexture?: Texture;
  /** The film's index of refraction, at least 1. Default 1.3. */
  iridescenceIor?: number;
  /** In nanometres. Default 100. */
  iridescenceThicknessMinimum?: number;
  /** In nanometres, and the film's thickness where there is no texture. Default 400. */
  iridescenceThicknessMaximum?: number;
  /** Its green picks a thickness between the two. */
  iridescenceThicknessTexture?: Texture;

  /** 0 to 1: how far highlights are stretched along the tangent, as on brushed metal. Default 0. */
  anisotropy?: number;
  /** Turns that direction counter-clockwise, in radians. Default 0. */
  anisotropyRotation?: number;
  /** Its red and green give the direction, and its blue multiplies `anisotropy`. */
  anisotropyTexture?: Texture;
}

type Own = Omit<PhysicalMaterialOptions, keyof StandardMaterialOptions>;
export type TextureName = keyof Own & `${string}Texture`;
export type ColorName = keyof Own & `${string}Color`;
export type NumberName = Exclude<keyof Own, TextureName | ColorName>;

/** Each number's default, least and greatest values. */
export const NUMBERS: Record<NumberName, readonly [initial: number, min?: number, max?: number]> = {
  ior: [1.5, 0],
  specular: [1, 0, 1],
  sheenRoughness: [0.5, 0, 1],
  transmission: [0, 0, 1],
  thickness: [0, 0],
  attenuationDistance: [Infinity, 1e-30],
  dispersion: [0, 0],
  diffuseTransmission: [0, 0, 1],
  clearcoat: [0, 0, 1],
  clearcoatRoughness: [0, 0, 1],
  clearcoatNormalScale: [1],
  iridescence: [0, 0, 1],
  iridescenceIor: [1.3, 1],
  iridescenceThicknessMinimum: [100, 0],
  iridescenceThicknessMaximum: [400, 0],
  anisotropy: [0, 0, 1],
  anisotropyRotation: [0],
};

/** Each colour's default, as a grey. */
export const COLORS: Record<ColorName, number> = {
  specularColor: 1,
  sheenColor: 0,
  attenuationColor: 1,
  diffuseTransmissionColor: 1,
};

export const TEXTURES: readonly TextureName[] = [
  'specularTexture',
  'specularColorTexture',
  'glossinessTexture',
  'sheenColorTexture',
  'sheenRoughnessTexture',
  'transmissionTexture',
  'thicknessTexture',
  'diffuseTransmissionTexture',
  'diffuseTransmissionColorTexture',
  'clearcoatTexture',
  'clearcoatRoughnessTexture',
  'clearcoatNormalTexture',
  'iridescenceTexture',
  'iridescenceThicknessTexture',
  'anisotropyTexture',
];

/** Gives each name the same value. */
export function fill<Name extends string, const Value>(names: readonly Name[], value: Value): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, value])) as Record<Name, Value>;
}

export const NUMBER_NAMES = Object.keys(NUMBERS) as NumberName[];
export const COLOR_NAMES = Object.keys(COLORS) as ColorName[];

export const PHYSICAL_OPTIONS: OptionKinds<PhysicalMaterialOptions> = {
  ...STANDARD_OPTIONS,
  ...fill(NUMBER_NAMES, 'number'),
  ...fill(COLOR_NAMES, 'any'),
  ...fill(TEXTURES, 'object'),
};
