import { parseColor, type Color } from '../math/color';
import type { Point } from '../math/vectors';
import type { Texture } from '../textures/texture';
import type { MaterialType } from './material-type';
import { PHYSICAL } from './physical-type';
import { StandardMaterial, type StandardMaterialOptions } from './standard-material';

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

/** `StandardMaterial` with glTF's sheen, specular and index of refraction. At their defaults, the two look the same. */
export class PhysicalMaterial extends StandardMaterial {
  /** @internal */
  protected static override readonly type: MaterialType = PHYSICAL;

  constructor(options: PhysicalMaterialOptions = {}) {
    super({ name: options.name });
    this.assign({ sheenColor: [0, 0, 0], sheenRoughness: 0.5, specular: 1, specularColor: [1, 1, 1], ior: 1.5 });
    this.assign(options);
  }

  /** Reads back as linear RGB. */
  get sheenColor(): Readonly<Point> {
    return this.values.sheenColor as Point;
  }

  set sheenColor(color: Color) {
    this.setValue('sheenColor', parseColor(this, 'sheenColor', color).slice(0, 3));
  }

  get sheenRoughness(): number {
    return this.values.sheenRoughness as number;
  }

  set sheenRoughness(value: number) {
    this.setNumber('sheenRoughness', value, 1);
  }

  get specular(): number {
    return this.values.specular as number;
  }

  set specular(value: number) {
    this.setNumber('specular', value, 1);
  }

  /** Reads back as linear RGB. */
  get specularColor(): Readonly<Point> {
    return this.values.specularColor as Point;
  }

  set specularColor(color: Color) {
    this.setValue('specularColor', parseColor(this, 'specularColor', color).slice(0, 3));
  }

  get ior(): number {
    return this.values.ior as number;
  }

  set ior(value: number) {
    this.setNumber('ior', value);
  }

  get sheenColorTexture(): Texture | undefined {
    return this.maps.sheenColorTexture;
  }

  set sheenColorTexture(texture: Texture | undefined) {
    this.setMap('sheenColorTexture', texture);
  }

  get sheenRoughnessTexture(): Texture | undefined {
    return this.maps.sheenRoughnessTexture;
  }

  set sheenRoughnessTexture(texture: Texture | undefined) {
    this.setMap('sheenRoughnessTexture', texture);
  }

  get specularTexture(): Texture | undefined {
    return this.maps.specularTexture;
  }

  set specularTexture(texture: Texture | undefined) {
    this.setMap('specularTexture', texture);
  }

  get specularColorTexture(): Texture | undefined {
    return this.maps.specularColorTexture;
  }

  set specularColorTexture(texture: Texture | undefined) {
    this.setMap('specularColorTexture', texture);
  }
}
