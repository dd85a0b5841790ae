import type { Mesh } from '../geometry/mesh';
import { checkInteger, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { meshOfGrids } from './grid';
import { lathe } from './lathe';
import { MAX_SEGMENTS, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface SphereOptions extends ShapeOptions {
  /** Default 0.5. */
  radius?: number;
  /** Around Y, from 3 to 1,024. Default 32. */
  segments?: number;
  /** From pole to pole, from 2 to 1,024. Default: half of `segments`. */
  rings?: number;
}

const SPHERE_OPTIONS: OptionKinds<SphereOptions> = {
  ...SHAPE_OPTIONS,
  radius: 'number',
  segments: 'number',
  rings: 'number',
};

/** A centred sphere. A map of the world wraps it with north at +Y and the map's middle towards +Z. */
export function sphere(options: SphereOptions = {}): Mesh {
  checkOptions('sphere', options, SPHERE_OPTIONS);
  const { radius = 0.5, segments = 32, rings = Math.ceil(segments / 2), name = 'sphere', material } = options;
  checkNumber('sphere', 'radius', radius, 0);
  checkInteger('sphere', 'segments', segments, 3, MAX_SEGMENTS);
  checkInteger('sphere', 'rings', rings, 2, MAX_SEGMENTS);
  const profile = Array.from({ length: rings + 1 }, (_, ring) => {
    const v = ring / rings;
    const tilt = Math.PI * (0.5 - v);
    return { radius: ring % rings ? radius * Math.cos(tilt) : 0, y: radius * Math.sin(tilt), tilt, v };
  });
  return meshOfGrids([lathe(segments, profile)], name, material);
}
