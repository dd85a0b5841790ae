import { mat4, vec3 } from 'gl-matrix';
import { cloneData } from '../base/clone';
import { invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Point, Vec3 } from '../math/vectors';
import type { Camera } from '../scene/camera';

export type Limit = readonly [min: number, max: number];

/** Each is unlimited unless given. */
export interface OrbitLimits {
  /** From the camera to the target. */
  readonly distance?: Limit;
  /** In radians down from straight above: `[0, Math.PI / 2]` keeps the camera above the target. */
  readonly polar?: Limit;
  /** In radians from +Z towards +X. */
  readonly azimuth?: Limit;
  /** An orthographic camera's `height`, which is how it zooms. */
  readonly height?: Limit;
}

/** A camera's place around a target. */
export interface Orbit {
  distance: number;
  polar: number;
  azimuth: number;
}

/** The camera stays this far from the poles, where its azimuth would be undefined. */
const OFF_THE_POLES: Limit = [1e-4, Math.PI - 1e-4];
/** Zooming stops before the numbers overflow or reach 0, so that the user can always zoom back. */
export const WORKABLE: Limit = [1e-9, 1e12];

export function clamp(value: number, range: Limit | undefined): number {
  return range ? Math.min(Math.max(value, range[0]), range[1]) : value;
}

const LIMITS: OptionKinds<OrbitLimits> = { distance: 'object', polar: 'object', azimuth: 'object', height: 'object' };

/** Gives a frozen copy. */
export function checkLimits(limits: OrbitLimits, hasHeight: boolean): OrbitLimits {
  const copy = cloneData(checkOptions('OrbitControls.limits', limits, LIMITS));
  for (const [name, range] of Object.entries(copy) as [string, Limit | undefined][]) {
    if (range === undefined) continue;
    const refuse = (expected: string): Error => invalid('OrbitControls', `limits.${name}`, `[${range}]`, expected);
    const isPair = Array.isArray(range) && range.length === 2 && range.every((end) => typeof end === 'number');
    const isValid = isPair && range[0] <= range[1] && range[0] < Infinity && range[1] > -Infinity;
    if (!isValid) throw refuse('[min, max]');
    if (name === 'polar' && (range[0] > Math.PI || range[1] < 0)) throw refuse('radians from 0 to π');
    if ((name === 'distance' || name === 'height') && range[1] <= 0) throw refuse('a max above 0');
    if (name === 'height' && !hasHeight) throw refuse('limits.distance, since a perspective camera has no height');
    Object.freeze(range);
  }
  return Object.freeze(copy);
}

/** Read afresh for every move, so that an app may also place the camera itself. */
export function orbitOf(camera: Camera, target: Point): Orbit {
  const { transform, parent } = camera;
  const position = [...transform.position];
  if (parent) vec3.transformMat4(position, position, parent.transform.worldMatrix);
  return orbitFrom(camera, position, target);
}

/** The orbit that the camera would be on at a position in the world. */
export function orbitFrom(camera: Camera, position: Vec3, target: Point): Orbit {
  const offset = vec3.subtract([], position as vec3, target);
  // A camera at its target has no direction to orbit in, so it is moved back.
  const [x, y, z] = vec3.length(offset) ? offset : camera.transform.worldMatrix.subarray(8, 11);
  return { distance: Math.hypot(x, y, z), polar: Math.atan2(Math.hypot(x, z), y), azimuth: Math.atan2(x, z) };
}

/** The nearest orbit that the limits allow. */
export function clampOrbit({ distance, polar, azimuth }: Orbit, limits: OrbitLimits): Orbit {
  return {
    distance: clamp(clamp(distance, limits.distance), WORKABLE),
    polar: clamp(clamp(polar, limits.polar), OFF_THE_POLES),
    azimuth: clampAngle(azimuth, limits.azimuth),
  };
}

/** Puts the camera on the orbit, or as near as the limits allow, looking at the target. */
export function placeOnOrbit(camera: Camera, target: Point, orbit: Orbit, limits: OrbitLimits): void {
  const { distance, polar, azimuth } = clampOrbit(orbit, limits);
  const outward = [Math.sin(polar) * Math.sin(azimuth), Math.cos(polar), Math.sin(polar) * Math.cos(azimuth)];
  const position = vec3.scaleAndAdd([], target, outward, distance);
  const toParent = camera.parent && mat4.invert([], camera.parent.transform.worldMatrix);
  if (toParent) vec3.transformMat4(position, position, toParent);
  camera.transform.setPosition(position[0], position[1], position[2]).lookAt(target);
}

/** Takes the turn of `angle` that is nearest to the range, which may lie across ±π. */
function clampAngle(angle: number, range: Limit | undefined): number {
  if (!range || range[1] - range[0] >= 2 * Math.PI) return angle;
  const turns = Math.round(((range[0] + range[1]) / 2 - angle) / (2 * Math.PI));
  return clamp(angle + 2 * Math.PI * turns, range);
}
