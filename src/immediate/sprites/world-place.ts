import { AFFINE_LENGTH, transformPoint } from '../../math/affine';
import { checkBoolean, checkChoice, type Owner } from '../../math/checks';
import type { OptionKinds } from '../../math/options';
import type { Mat4, Vec2, Vec3 } from '../../math/vectors';
import type { Transform } from '../../scene/transform';
import { allFinite, checkLength, checkNumeric, writeTransform } from '../calls/arguments';

/** Where a sprite or a label stands in the world. */
export interface WorldPlace {
  /** In the world, or in the space of `transform`. Default: the origin. */
  position?: Vec3;
  /** Parallel to the screen, or turned to the camera about +Y alone. Default `'camera'`, without a `transform`. */
  facing?: 'camera' | 'upright';
  /** Fixes it in the XY plane of this transform, facing +Z. With `facing`, the transform only carries `position`. */
  transform?: Transform | Mat4;
  /** What every length is in: world units, or CSS pixels at any distance. Default `'world'`. */
  units?: 'world' | 'pixels';
  /** Moves it right and down in its own plane. */
  offset?: Vec2;
  /** False draws it over the scene. Default true. */
  depthTest?: boolean;
  /** Sorts it among all that is transparent, ahead of depth. Default 0. */
  renderOrder?: number;
  /** It shows in the views whose `layers` share a bit with this. Default: in every view. */
  layers?: number;
}

/** @internal */
export const WORLD_PLACE: OptionKinds<WorldPlace> = {
  position: 'object',
  facing: 'string',
  transform: 'object',
  units: 'string',
  offset: 'object',
  depthTest: 'boolean',
  renderOrder: 'number',
  layers: 'number',
};

/** Where each part starts among the floats that hold a place. The shader reads the first twelve. */
export const ORIGIN = 0;
const FACING = 3;
const RIGHT = 4;
export const IN_PIXELS = 7;
export const UP = 8;
export const RENDER_ORDER = 11;
export const OFFSET = 12;
export const ON_TOP = 14;
export const PLACE_LENGTH = 15;

const FACINGS = ['camera', 'upright'] as const;
const FIXED = 2;
/** The values of `FACING`, by the names that the shader gives them. */
export const FACING_CONSTANTS = {
  FACING_CAMERA: FACINGS.indexOf('camera'),
  FACING_UPRIGHT: FACINGS.indexOf('upright'),
};
export const UNITS = ['world', 'pixels'] as const;
const ZERO = [0, 0, 0];
const matrix = new Float64Array(AFFINE_LENGTH);

/** Fills the start of `out`. False if a number isn't finite. */
export function writePlace(owner: Owner, place: WorldPlace, out: Float64Array): boolean {
  const { position = ZERO, facing, transform, units = 'world', offset, depthTest = true, renderOrder = 0 } = place;
  checkLength(owner, 'position', position, 3);
  for (let i = 0; i < PLACE_LENGTH; i++) out[i] = 0;
  for (let axis = 0; axis < 3; axis++) out[ORIGIN + axis] = position[axis];
  if (transform != null) {
    writeTransform(owner, transform, matrix, 0);
    transformPoint(out, ORIGIN, matrix, 0, position);
  }
  if (facing != null) {
    out[FACING] = FACINGS.indexOf(checkChoice(owner, 'facing', facing, FACINGS));
  } else if (transform) {
    out[FACING] = FIXED;
    for (let axis = 0; axis < 3; axis++) {
      out[RIGHT + axis] = matrix[4 * axis];
      out[UP + axis] = matrix[4 * axis + 1];
    }
  }
  out[IN_PIXELS] = UNITS.indexOf(checkChoice(owner, 'units', units, UNITS));
  out[RENDER_ORDER] = checkNumeric(owner, 'renderOrder', renderOrder);
  out[ON_TOP] = +!checkBoolean(owner, 'depthTest', depthTest);
  if (offset != null) out.set(checkLength(owner, 'offset', offset, 2), OFFSET);
  return allFinite(out, 0, PLACE_LENGTH);
}

/** How much a place's transform stretches what stands there. */
export function stretchOf(place: ArrayLike<number>, at = 0): number {
  if (place[at + FACING] !== FIXED) return 1;
  const right = place[at + RIGHT] ** 2 + place[at + RIGHT + 1] ** 2 + place[at + RIGHT + 2] ** 2;
  return Math.sqrt(Math.max(right, place[at + UP] ** 2 + place[at + UP + 1] ** 2 + place[at + UP + 2] ** 2));
}
