import { assignOptions, LAYERS, MAPS, readVector, setMap, setValue, TYPE, VALUES } from '../materials/material';
import type { MaterialType } from '../materials/material-type';
import { StandardMaterial } from '../materials/standard-material';
import { checkNumber, MAX_FLOAT } from '../math/checks';
import { parseColor, type Color } from '../math/color';
import { checkOptions } from '../math/options';
import type { Point } from '../math/vectors';
import type { Texture } from '../textures/texture';
import { layersOf } from './layers';
import { COLOR_NAMES, COLORS, NUMBER_NAMES, NUMBERS, PHYSICAL_OPTIONS, TEXTURES } from './options';
import type { ColorName, PhysicalMaterialOptions } from './options';
import { PHYSICAL_TYPE } from './physical-shader';

/**
 * `StandardMaterial` with glTF's material extensions. At their defaults the two look the same, and a material compiles
 * only the layers that it uses. Each option is also a property, and colours read back as linear RGB.
 */
export class PhysicalMaterial extends StandardMaterial {
  /** @internal */
  static override readonly [TYPE]: MaterialType = PHYSICAL_TYPE;

  declare ior: number;
  declare specular: number;
  declare sheenRoughness: number;
  declare transmission: number;
  declare thickness: number;
  declare attenuationDistance: number;
  declare dispersion: number;
  declare diffuseTransmission: number;
  declare clearcoat: number;
  declare clearcoatRoughness: number;
  declare clearcoatNormalScale: number;
  declare iridescence: number;
  declare iridescenceIor: number;
  declare iridescenceThicknessMinimum: number;
  declare iridescenceThicknessMaximum: number;
  declare anisotropy: number;
  declare anisotropyRotation: number;

  declare specularTexture: Texture | undefined;
  declare specularColorTexture: Texture | undefined;
  declare glossinessTexture: Texture | undefined;
  declare sheenColorTexture: Texture | undefined;
  declare sheenRoughnessTexture: Texture | undefined;
  declare transmissionTexture: Texture | undefined;
  declare thicknessTexture: Texture | undefined;
  declare diffuseTransmissionTexture: Texture | undefined;
  declare diffuseTransmissionColorTexture: Texture | undefined;
  declare clearcoatTexture: Texture | undefined;
  declare clearcoatRoughnessTexture: Texture | undefined;
  declare clearcoatNormalTexture: Texture | undefined;
  declare iridescenceTexture: Texture | undefined;
  declare iridescenceThicknessTexture: Texture | undefined;
  declare anisotropyTexture: Texture | undefined;

  constructor(options: PhysicalMaterialOptions = {}) {
    super({ name: options?.name });
    for (const name of NUMBER_NAMES) this[name] = NUMBERS[name][0];
    for (const name of COLOR_NAMES) setColor(this, name, [COLORS[name], COLORS[name], COLORS[name]]);
    assignOptions(this, checkOptions(this, options, PHYSICAL_OPTIONS));
  }

  get specularColor(): Readonly<Point> {
    return readVector(this, 'specularColor') as Point;
  }

  set specularColor(color: Color) {
    setColor(this, 'specularColor', color);
  }

  get sheenColor(): Readonly<Point> {
    return readVector(this, 'sheenColor') as Point;
  }

  set sheenColor(color: Color) {
    setColor(this, 'sheenColor', color);
  }

  get attenuationColor(): Readonly<Point> {
    return readVector(this, 'attenuationColor') as Point;
  }

  set attenuationColor(color: Color) {
    setColor(this, 'attenuationColor', color);
  }

  get diffuseTransmissionColor(): Readonly<Point> {
    return readVector(this, 'diffuseTransmissionColor') as Point;
  }

  set diffuseTransmissionColor(color: Color) {
    setColor(this, 'diffuseTransmissionColor', color);
  }

  /** @internal */
  override get [LAYERS](): number {
    return layersOf(this[VALUES]);
  }
}

function setColor(material: PhysicalMaterial, name: ColorName, color: Color): void {
  setValue(material, name, parseColor(material, name, color).slice(0, 3));
}

for (const name of NUMBER_NAMES) {
  const [initial, min, max] = NUMBERS[name];
  Object.defineProperty(PhysicalMaterial.prototype, name, {
    get(this: PhysicalMaterial): number {
      return this[VALUES][name] === MAX_FLOAT ? initial : (this[VALUES][name] as number);
    },
    // Shaders can't rely on infinity, so a default of that is stored as the largest float.
    set(this: PhysicalMaterial, value: number): void {
      setValue(this, name, checkNumber(this, name, value === initial ? Math.min(value, MAX_FLOAT) : value, min, max));
    },
  });
}

for (const name of TEXTURES) {
  Object.defineProperty(PhysicalMaterial.prototype, name, {
    get(this: PhysicalMaterial): Texture | undefined {
      return this[MAPS][name];
    },
    set(this: PhysicalMaterial, texture: Texture | undefined): void {
      setMap(this, name, texture);
    },
  });
}
