import { quat } from 'gl-matrix';

export type TrackProperty = 'position' | 'rotation' | 'scale' | 'weights';

/** Moves `value` a share of the way to `other`. Rotations, which must be of unit length, take the shorter arc. */
export function mix(property: TrackProperty, value: Float64Array, other: Float64Array, share: number): void {
  if (property === 'rotation') quat.slerp(value, value, other, share);
  else for (let i = 0; i < value.length; i++) value[i] += share * (other[i] - value[i]);
}

/** A quaternion of no length becomes no turn. */
export function normalize(rotation: Float64Array): Float64Array {
  if (quat.squaredLength(rotation)) quat.normalize(rotation, rotation);
  else quat.identity(rotation);
  return rotation;
}
