import type { Mesh } from '../geometry/mesh';
import { checkInteger, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { meshOfGrids } from './grid';
import { disc, lathe } from './lathe';
import { MAX_SEGMENTS, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface CylinderOptions extends ShapeOptions {
  /** Default 0.5. */
  radius?: number;
  /** Tapers it. Default: `radius`. */
  topRadius?: number;
  /** Default 1. */
  height?: number;
  /** Around Y, from 3 to 1,024. Default 32. */
  segments?: number;
  /** Whether the ends are closed. Default true. */
  capped?: boolean;
}

const CYLINDER_OPTIONS: OptionKinds<CylinderOptions> = {
  ...SHAPE_OPTIONS,
  radius: 'number',
  topRadius: 'number',
  height: 'number',
  segments: 'number',
  capped: 'boolean',
};

/** A centred cylinder along Y. */
export function cylinder(options: CylinderOptions = {}): Mesh {
  checkOptions('cylinder', options, CYLINDER_OPTIONS);
  return taperedCylinder('cylinder', options);
}

/** @internal `shape` names the mesh, and the caller in messages. */
export function taperedCylinder(shape: string, options: CylinderOptions): Mesh {
  const { radius = 0.5, topRadius = radius, height = 1, segments = 32, capped = true } = options;
  const { name = shape, material } = options;
  checkNumber(shape, 'radius', radius, 0);
  checkNumber(shape, 'topRadius', topRadius, 0);
  checkNumber(shape, 'height', height, 0);
  checkInteger(shape, 'segments', segments, 3, MAX_SEGMENTS);
  const y = height / 2;
  const tilt = Math.atan2(radius - topRadius, height);
  const side = lathe(segments, [{ radius: topRadius, y, tilt, v: 0 }, { radius, y: -y, tilt, v: 1 }]);
  const grids = [side];
  if (capped && topRadius) grids.push(disc(segments, topRadius, y, 1));
  if (capped && radius) grids.push(disc(segments, radius, -y, -1));
  return meshOfGrids(grids, name, material);
}
