import { checkNumber } from '../math/checks';
import { parseColor, type Color } from '../math/color';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Point } from '../math/vectors';
import type { Texture } from '../textures/texture';
import {
  assignOptions, MAPS, Material, MATERIAL_OPTIONS, readVector, setMap, setNumber, setValue, TYPE, VALUES,
  type MaterialOptions,
} from './material';
import { STANDARD_TYPE, type MaterialType } from './material-type';

export interface StandardMaterialOptions extends MaterialOptions {
  /** 0 to 1. Default 0. */
  metallic?: number;
  /** 0 to 1. Default 1. */
  roughness?: number;
  /** Light that the surface gives off. Default black. */
  emissive?: Color;
  /** Multiplies `emissive`. Default 1. */
  emissiveIntensity?: number;
  /** Multiplies `emissive`, so it shows only once that is set. */
  emissiveTexture?: Texture;
  /** Its blue multiplies `metallic`, and its green `roughness`. */
  metallicRoughnessTexture?: Texture;
  /** Normals in tangent space, with green towards the image's top. The mesh needs no tangents. */
  normalTexture?: Texture;
  /** Multiplies the tilt of those normals. Default 1. */
  normalScale?: number;
  /** Its red dims ambient and environment light. */
  occlusionTexture?: Texture;
  /** 0 to 1. Default 1. */
  occlusionStrength?: number;
}

export const STANDARD_OPTIONS: OptionKinds<StandardMaterialOptions> = {
  ...MATERIAL_OPTIONS,
  metallic: 'number',
  roughness: 'number',
  emissive: 'any',
  emissiveIntensity: 'number',
  emissiveTexture: 'object',
  metallicRoughnessTexture: 'object',
  normalTexture: 'object',
  normalScale: 'number',
  occlusionTexture: 'object',
  occlusionStrength: 'number',
};

/** glTF's metallic-roughness material. It is black in a scene with no light. */
export class StandardMaterial extends Material {
  /** @internal */
  static readonly [TYPE]: MaterialType = STANDARD_TYPE;

  constructor(options: StandardMaterialOptions = {}) {
    super(new.target[TYPE], options?.name);
    assignOptions(this, { metallic: 0, roughness: 1, emissive: [0, 0, 0] });
    assignOptions(this, { emissiveIntensity: 1, normalScale: 1, occlusionStrength: 1 });
    assignOptions(this, checkOptions(this, options, STANDARD_OPTIONS));
  }

  get metallic(): number {
    return this[VALUES].metallic as number;
  }

  set metallic(metallic: number) {
    setNumber(this, 'metallic', metallic, 1);
  }

  get roughness(): number {
    return this[VALUES].roughness as number;
  }

  set roughness(roughness: number) {
    setNumber(this, 'roughness', roughness, 1);
  }

  /** Reads back as linear RGB. */
  get emissive(): Readonly<Point> {
    return readVector(this, 'emissive') as Point;
  }

  set emissive(color: Color) {
    setValue(this, 'emissive', parseColor(this, 'emissive', color).slice(0, 3));
  }

  get emissiveIntensity(): number {
    return this[VALUES].emissiveIntensity as number;
  }

  set emissiveIntensity(value: number) {
    setNumber(this, 'emissiveIntensity', value);
  }

  get normalScale(): number {
    return this[VALUES].normalScale as number;
  }

  set normalScale(value: number) {
    setValue(this, 'normalScale', checkNumber(this, 'normalScale', value));
  }

  get occlusionStrength(): number {
    return this[VALUES].occlusionStrength as number;
  }

  set occlusionStrength(value: number) {
    setNumber(this, 'occlusionStrength', value, 1);
  }

  get metallicRoughnessTexture(): Texture | undefined {
    return this[MAPS].metallicRoughnessTexture;
  }

  set metallicRoughnessTexture(texture: Texture | undefined) {
    setMap(this, 'metallicRoughnessTexture', texture);
  }

  get normalTexture(): Texture | undefined {
    return this[MAPS].normalTexture;
  }

  set normalTexture(texture: Texture | undefined) {
    setMap(this, 'normalTexture', texture);
  }

  get occlusionTexture(): Texture | undefined {
    return this[MAPS].occlusionTexture;
  }

  set occlusionTexture(texture: Texture | undefined) {
    setMap(this, 'occlusionTexture', texture);
  }

  get emissiveTexture(): Texture | undefined {
    return this[MAPS].emissiveTexture;
  }

  set emissiveTexture(texture: Texture | undefined) {
    setMap(this, 'emissiveTexture', texture);
  }
}
