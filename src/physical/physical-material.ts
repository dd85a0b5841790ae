import { assignOptions, MAPS, readVector, setMap, setNumber, setValue, TYPE, VALUES } from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { STANDARD_OPTIONS, StandardMaterial, type StandardMaterialOptions } from '../materials/standard-material';
import { parseColor, type Color } from '../math/color';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Point } from '../math/vectors';
import type { Texture } from '../textures/texture';
import { PHYSICAL_TYPE } from './physical-type';

export interface PhysicalMaterialOptions extends StandardMaterialOptions {
  /** The glow of fibres seen at a slant, as on velvet. Default black, which is none. */
  sheenColor?: Color;
  sheenColorTexture?: Texture;
  /** 0 to 1. The more, the further in from the outline the sheen shows. Default 0.5. */
  sheenRoughness?: number;
  /** Its alpha multiplies `sheenRoughness`. */
  sheenRoughnessTexture?: Texture;
  /** 0 to 1: the strength of a non-metal's reflections. Default 1. */
  specular?: number;
  /** Its alpha multiplies `specular`. */
  specularTexture?: Texture;
  /** Tints those reflections where the surface is seen head-on. Default white. */
  specularColor?: Color;
  specularColorTexture?: Texture;
  /** The index of refraction, which sets how strong they are head-on. Default 1.5. */
  ior?: number;
}

const OPTIONS: OptionKinds<PhysicalMaterialOptions> = {
  ...STANDARD_OPTIONS,
  sheenColor: 'any',
  sheenColorTexture: 'object',
  sheenRoughness: 'number',
  sheenRoughnessTexture: 'object',
  specular: 'number',
  specularTexture: 'object',
  specularColor: 'any',
  specularColorTexture: 'object',
  ior: 'number',
};

/** `StandardMaterial` with glTF's sheen, specular and index of refraction. At their defaults, the two look the same. */
export class PhysicalMaterial extends StandardMaterial {
  /** @internal */
  static override readonly [TYPE]: MaterialType = PHYSICAL_TYPE;

  constructor(options: PhysicalMaterialOptions = {}) {
    super({ name: options?.name });
    assignOptions(this, { sheenColor: [0, 0, 0], sheenRoughness: 0.5 });
    assignOptions(this, { specular: 1, specularColor: [1, 1, 1], ior: 1.5 });
    assignOptions(this, checkOptions(this, options, OPTIONS));
  }

  /** Reads back as linear RGB. */
  get sheenColor(): Readonly<Point> {
    return readVector(this, 'sheenColor') as Point;
  }

  set sheenColor(color: Color) {
    setValue(this, 'sheenColor', parseColor(this, 'sheenColor', color).slice(0, 3));
  }

  get sheenRoughness(): number {
    return this[VALUES].sheenRoughness as number;
  }

  set sheenRoughness(value: number) {
    setNumber(this, 'sheenRoughness', value, 1);
  }

  get specular(): number {
    return this[VALUES].specular as number;
  }

  set specular(value: number) {
    setNumber(this, 'specular', value, 1);
  }

  /** Reads back as linear RGB. */
  get specularColor(): Readonly<Point> {
    return readVector(this, 'specularColor') as Point;
  }

  set specularColor(color: Color) {
    setValue(this, 'specularColor', parseColor(this, 'specularColor', color).slice(0, 3));
  }

  get ior(): number {
    return this[VALUES].ior as number;
  }

  set ior(value: number) {
    setNumber(this, 'ior', value);
  }

  get sheenColorTexture(): Texture | undefined {
    return this[MAPS].sheenColorTexture;
  }

  set sheenColorTexture(texture: Texture | undefined) {
    setMap(this, 'sheenColorTexture', texture);
  }

  get sheenRoughnessTexture(): Texture | undefined {
    return this[MAPS].sheenRoughnessTexture;
  }

  set sheenRoughnessTexture(texture: Texture | undefined) {
    setMap(this, 'sheenRoughnessTexture', texture);
  }

  get specularTexture(): Texture | undefined {
    return this[MAPS].specularTexture;
  }

  set specularTexture(texture: Texture | undefined) {
    setMap(this, 'specularTexture', texture);
  }

  get specularColorTexture(): Texture | undefined {
    return this[MAPS].specularColorTexture;
  }

  set specularColorTexture(texture: Texture | undefined) {
    setMap(this, 'specularColorTexture', texture);
  }
}
