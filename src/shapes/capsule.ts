import type { Mesh } from '../geometry/mesh';
import { checkInteger, checkNumber } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { meshOfGrids } from './grid';
import { lathe, type Ring } from './lathe';
import { MAX_SEGMENTS, SHAPE_OPTIONS, type ShapeOptions } from './options';

export interface CapsuleOptions extends ShapeOptions {
  /** Default 0.25. */
  radius?: number;
  /** From tip to tip, at least twice `radius`. Default: four times `radius`. */
  height?: number;
  /** Around Y, from 3 to 1,024. Default 32. */
  segments?: number;
  /** In each round end, from 1 to 512. Default: a quarter of `segments`. */
  rings?: number;
}

const CAPSULE_OPTIONS: OptionKinds<CapsuleOptions> = {
  ...SHAPE_OPTIONS,
  radius: 'number',
  height: 'number',
  segments: 'number',
  rings: 'number',
};

/** A centred cylinder along Y with round ends. A texture is spread evenly from tip to tip. */
export function capsule(options: CapsuleOptions = {}): Mesh {
  checkOptions('capsule', options, CAPSULE_OPTIONS);
  const { radius = 0.25, height = 4 * radius, segments = 32, rings = Math.ceil(segments / 4) } = options;
  checkNumber('capsule', 'radius', radius, 0);
  checkNumber('capsule', 'height', height, 2 * radius);
  checkInteger('capsule', 'segments', segments, 3, MAX_SEGMENTS);
  checkInteger('capsule', 'rings', rings, 1, MAX_SEGMENTS / 2);
  const straight = height - 2 * radius;
  const outline = straight + Math.PI * radius || 1;
  const top = Array.from({ length: rings + 1 }, (_, ring): Ring => {
    const fromTip = (Math.PI / 2) * (ring / rings);
    const y = straight / 2 + radius * Math.cos(fromTip);
    return { radius: radius * Math.sin(fromTip), y, tilt: Math.PI / 2 - fromTip, v: (radius * fromTip) / outline };
  });
  const bottom = top.map((ring): Ring => ({ ...ring, y: -ring.y, tilt: -ring.tilt, v: 1 - ring.v })).reverse();
  return meshOfGrids([lathe(segments, [...top, ...bottom])], options.name ?? 'capsule', options.material);
}
