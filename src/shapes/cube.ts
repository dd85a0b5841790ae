import { Mesh } from '../geometry/mesh';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Vec3 } from '../math/vectors';
import { checkSize, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface CubeOptions extends ShapeOptions {
  /** One number, or one for each of X, Y and Z. Default 1. */
  size?: number | Vec3;
}

const CUBE_OPTIONS: OptionKinds<CubeOptions> = { ...SHAPE_OPTIONS, size: 'any' };

/** A centred box. Each face shows the whole texture: upright on the sides, and folded from +Z above and below. */
export function cube(options: CubeOptions = {}): Mesh {
  const { size = 1, name = 'cube', material } = checkOptions('cube', options, CUBE_OPTIONS);
  const sides = checkSize('cube', size, 3);
  const positions = [], normals = [], uvs = [], indices = [];
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const sign = face & 1 ? -1 : 1;
    for (let corner = 0; corner < 4; corner++) {
      const u = corner & 1, v = corner >> 1;
      const right = 2 * u - 1, up = 1 - 2 * v;
      const unit = [[sign, up, -sign * right], [right, sign, -sign * up], [sign * right, up, sign]][axis];
      positions.push(...unit.map((value, i) => (value * sides[i]) / 2));
      normals.push(...unit.map((value, i) => (i === axis ? value : 0)));
      uvs.push(u, v);
    }
    indices.push(...[0, 2, 3, 0, 3, 1].map((corner) => 4 * face + corner));
  }
  return new Mesh({ positions, normals, uvs, indices, name, material });
}
