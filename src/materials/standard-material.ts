import glsl from '../../shaders-glsl/materials/standard.glsl';
import wgsl from '../../shaders-wgsl/materials/standard.wgsl';
import { checkNumber } from '../math/checks';
import { parseColor, type Color } from '../math/color';
import type { Point } from '../math/vectors';
import type { Texture } from '../textures/texture';
import { Material, type MaterialOptions } from './material';
import { defineMaterialType, type MaterialType } from './material-type';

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

/** @internal */
export const STANDARD = defineMaterialType({
  name: 'StandardMaterial',
  uniforms: {
    emissive: 'vec3',
    metallic: 'float',
    roughness: 'float',
    emissiveIntensity: 'float',
    normalScale: 'float',
    occlusionStrength: 'float',
  },
  textures: {
    metallicRoughnessTexture: { slot: 'metalMap', data: true },
    normalTexture: { slot: 'normalMap', data: true },
    occlusionTexture: { slot: 'occlusionMap', data: true },
    emissiveTexture: { slot: 'emissiveMap' },
  },
  surface: [{ call: 'applyStandardFactors', wgsl, glsl }],
  lit: true,
});

/** glTF's metallic-roughness material. It is black in a scene with no light. */
export class StandardMaterial extends Material {
  /** @internal */
  protected static readonly type: MaterialType = STANDARD;

  constructor(options: StandardMaterialOptions = {}) {
    super(new.target.type, options.name);
    this.assign({ metallic: 0, roughness: 1, emissive: [0, 0, 0] });
    this.assign({ emissiveIntensity: 1, normalScale: 1, occlusionStrength: 1 });
    this.assign(options);
  }

  get metallic(): number {
    return this.values.metallic as number;
  }

  set metallic(metallic: number) {
    this.setNumber('metallic', metallic, 1);
  }

  get roughness(): number {
    return this.values.roughness as number;
  }

  set roughness(roughness: number) {
    this.setNumber('roughness', roughness, 1);
  }

  /** Reads back as linear RGB. */
  get emissive(): Readonly<Point> {
    return this.values.emissive as Point;
  }

  set emissive(color: Color) {
    this.setValue('emissive', parseColor(this, 'emissive', color).slice(0, 3));
  }

  get emissiveIntensity(): number {
    return this.values.emissiveIntensity as number;
  }

  set emissiveIntensity(value: number) {
    this.setNumber('emissiveIntensity', value);
  }

  get normalScale(): number {
    return this.values.normalScale as number;
  }

  set normalScale(value: number) {
    this.setValue('normalScale', checkNumber(this, 'normalScale', value));
  }

  get occlusionStrength(): number {
    return this.values.occlusionStrength as number;
  }

  set occlusionStrength(value: number) {
    this.setNumber('occlusionStrength', value, 1);
  }

  get metallicRoughnessTexture(): Texture | undefined {
    return this.maps.metallicRoughnessTexture;
  }

  set metallicRoughnessTexture(texture: Texture | undefined) {
    this.setMap('metallicRoughnessTexture', texture);
  }

  get normalTexture(): Texture | undefined {
    return this.maps.normalTexture;
  }

  set normalTexture(texture: Texture | undefined) {
    this.setMap('normalTexture', texture);
  }

  get occlusionTexture(): Texture | undefined {
    return this.maps.occlusionTexture;
  }

  set occlusionTexture(texture: Texture | undefined) {
    this.setMap('occlusionTexture', texture);
  }

  get emissiveTexture(): Texture | undefined {
    return this.maps.emissiveTexture;
  }

  set emissiveTexture(texture: Texture | undefined) {
    this.setMap('emissiveTexture', texture);
  }
}
