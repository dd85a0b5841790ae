import type { Mesh } from '../geometry/mesh';
import { checkInteger, checkVector } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Vec2 } from '../math/vectors';
import { meshOfGrids, type Vertex } from './grid';
import { checkSize, MAX_SEGMENTS, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface PlaneOptions extends ShapeOptions {
  /** One number, or one for X and one for Z. Default 1. */
  size?: number | Vec2;
  /** One number, or one for X and one for Z, each from 1 to 1,024. Default 1. */
  segments?: number | Vec2;
}

const PLANE_OPTIONS: OptionKinds<PlaneOptions> = { ...SHAPE_OPTIONS, size: 'any', segments: 'any' };

/** A centred floor in XZ that faces +Y. The top of a texture lies towards −Z. */
export function plane(options: PlaneOptions = {}): Mesh {
  const { size = 1, segments = 1, name = 'plane', material } = checkOptions('plane', options, PLANE_OPTIONS);
  const [width, depth] = checkSize('plane', size, 2);
  const counts = typeof segments === 'number' ? [segments, segments] : checkVector('plane', 'segments', segments, 2);
  const [columns, rows] = [...counts].map((count) => checkInteger('plane', 'segments', count, 1, MAX_SEGMENTS));
  const vertexAt = (column: number, row: number): Vertex => {
    const u = column / columns, v = row / rows;
    return [(u - 0.5) * width, 0, (v - 0.5) * depth, 0, 1, 0, u, v];
  };
  return meshOfGrids([{ columns, rows, vertexAt }], name, material);
}
