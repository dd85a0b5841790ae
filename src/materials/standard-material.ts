import standardSurfaceGlsl from '../../shaders-glsl/standard-surface.glsl';
import standardSurfaceWgsl from '../../shaders-wgsl/standard-surface.wgsl';
import { parseColor, type Color } from '../math/color';
import type { Point } from '../math/vectors';
import { Material, type MaterialOptions } from './material';
import { defineMaterialType } from './material-type';

export interface StandardMaterialOptions extends MaterialOptions {
  /** 0 to 1. Default 0. */
  metallic?: number;
  /** 0 to 1. Default 1. */
  roughness?: number;
  /** Light that the surface gives off. Default black. */
  emissive?: Color;
}

const STANDARD = defineMaterialType({
  name: 'StandardMaterial',
  uniforms: { emissive: 'vec3', metallic: 'float', roughness: 'float' },
  surface: [{ call: 'applyStandardFactors', wgsl: standardSurfaceWgsl, glsl: standardSurfaceGlsl }],
  lit: true,
});

/** glTF's metallic-roughness material. It is black in a scene with no light. */
export class StandardMaterial extends Material {
  constructor(options: StandardMaterialOptions = {}) {
    super(STANDARD, options.name);
    this.assign({ metallic: 0, roughness: 1, emissive: [0, 0, 0] });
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
}
