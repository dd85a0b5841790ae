import type { Mesh } from '../geometry/mesh';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Vec2 } from '../math/vectors';
import { meshOfGrids, type Vertex } from './grid';
import { checkSize, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface QuadOptions extends ShapeOptions {
  /** One number, or a width and a height. Default 1. */
  size?: number | Vec2;
}

const QUAD_OPTIONS: OptionKinds<QuadOptions> = { ...SHAPE_OPTIONS, size: 'any' };

/** A centred rectangle that faces +Z and shows a texture upright. */
export function quad(options: QuadOptions = {}): Mesh {
  const { size = 1, name = 'quad', material } = checkOptions('quad', options, QUAD_OPTIONS);
  const [width, height] = checkSize('quad', size, 2);
  const vertexAt = (u: number, v: number): Vertex => [(u - 0.5) * width, (0.5 - v) * height, 0, 0, 0, 1, u, v];
  return meshOfGrids([{ columns: 1, rows: 1, vertexAt }], name, material);
}
