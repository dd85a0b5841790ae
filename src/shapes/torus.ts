import type { Mesh } from '../geometry/mesh';
import { checkInteger, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { meshOfGrids } from './grid';
import { lathe } from './lathe';
import { MAX_SEGMENTS, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface TorusOptions extends ShapeOptions {
  /** From the centre to the middle of the tube. Default 0.375. */
  radius?: number;
  /** Default: a third of `radius`. */
  tubeRadius?: number;
  /** Around Y, from 3 to 1,024. Default 48. */
  segments?: number;
  /** Around the tube, from 3 to 1,024. Default 16. */
  tubeSegments?: number;
}

const TORUS_OPTIONS: OptionKinds<TorusOptions> = {
  ...SHAPE_OPTIONS,
  radius: 'number',
  tubeRadius: 'number',
  segments: 'number',
  tubeSegments: 'number',
};

/** A centred ring that lies in XZ. The middle row of a texture runs around its outside. */
export function torus(options: TorusOptions = {}): Mesh {
  checkOptions('torus', options, TORUS_OPTIONS);
  const { radius = 0.375, tubeRadius = radius / 3, segments = 48, tubeSegments = 16 } = options;
  const { name = 'torus', material } = options;
  checkNumber('torus', 'radius', radius, 0);
  checkNumber('torus', 'tubeRadius', tubeRadius, 0);
  checkInteger('torus', 'segments', segments, 3, MAX_SEGMENTS);
  checkInteger('torus', 'tubeSegments', tubeSegments, 3, MAX_SEGMENTS);
  const profile = Array.from({ length: tubeSegments + 1 }, (_, ring) => {
    const tilt = Math.PI * (1 - (2 * (ring % tubeSegments)) / tubeSegments);
    const v = ring / tubeSegments;
    return { radius: radius + tubeRadius * Math.cos(tilt), y: tubeRadius * Math.sin(tilt), tilt, v };
  });
  return meshOfGrids([lathe(segments, profile)], name, material);
}
