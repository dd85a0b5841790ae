import type { Material } from '../materials/material';
import { checkNumber, checkVector } from '../math/checks';
import type { OptionKinds } from '../math/options';
import type { Numbers } from '../math/vectors';

/** What every shape takes. */
export interface ShapeOptions {
  /** Default: the name of the shape, such as `'cube'`. */
  name?: string;
  /** The mesh's default material. */
  material?: Material;
}

export const SHAPE_OPTIONS: OptionKinds<ShapeOptions> = { name: 'string', material: 'object' };

/** The most segments that a shape may have along one direction. */
export const MAX_SEGMENTS = 1024;

/** A size for each of `count` axes, from one number for all or one for each. */
export function checkSize(shape: string, size: number | Numbers, count: number): number[] {
  const sides = typeof size === 'number' ? Array(count).fill(size) : [...checkVector(shape, 'size', size, count)];
  return sides.map((side) => checkNumber(shape, 'size', side, 0));
}
