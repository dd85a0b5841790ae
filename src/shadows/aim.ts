/** Where shadow maps look from. */
import { mat4, vec3 } from 'gl-matrix';
import type { ViewUniforms } from '../frame/view-uniforms';
import { AFFINE_LENGTH } from '../math/affine';
import type { AimedLight } from '../scene/light';
import { LocalLight } from '../scene/local-light';
import { INDEX, ROW } from '../scene/scene-node';
import type { ShadowPass } from './shadow-pass';
import type { ShadowedRange } from './shadowed-range';

/** Texels across a map that are kept clear of what it must cover, for the filter, the bias and snapping. */
const MARGIN = 12;
const FADE_SHARE = 0.15;
/** How far towards the sun a cascade looks for casters, in its own radii. Float depth has the precision to spare. */
const CASTER_REACH = 2048;
/** The distance of a local light's near plane. Lighting takes anything within a hundred times this as equally near. */
const LOCAL_NEAR = 1e-6;
/** One map can't cover a half space, so a wider spot takes six, as a point light does. */
const WIDEST_SPOT = Math.PI / 3;

/** The columns of a light's matrix. */
const Z_AXIS = 2;
const TRANSLATION = 3;

const ZERO = new Float64Array(3);
const ahead = new Float64Array(3);
const up = new Float64Array(3);
const point = new Float64Array(3);

export function mapCount(light: AimedLight): number {
  if (!(light instanceof LocalLight)) return light.shadow!.cascades;
  return light.outerAngle > WIDEST_SPOT ? 6 : 1;
}

/**
 * Fits a cascade around a sphere that holds its slice of the camera's view. The sphere keeps its size however the
 * camera turns, and moves by whole texels, so shadows don't shimmer.
 */
export function aimCascade(
  map: ShadowPass,
  light: AimedLight,
  cascade: number,
  size: number,
  camera: ViewUniforms,
  range: ShadowedRange,
): void {
  const { distance, cascades } = light.shadow!;
  const { worldToView, projection } = map.view;
  const { isParallel, wholeProjection: seen } = camera;
  const start = fadeStartOf(cascade - 1, cascades, range);
  const end = range.endOf(cascade, cascades);
  // No shadow lies past a fitted range, so the last cascade fades only well beyond it.
  const limit = distance ?? 2 * Math.abs(end) + 1;
  const isLast = cascade === cascades - 1;
  map.fadeStart = isLast ? limit * (1 - FADE_SHARE) : fadeStartOf(cascade, cascades, range);
  map.fadeEnd = isLast ? limit : end;

  // The square of the view's half diagonal: anywhere if it is parallel, and otherwise at a depth of 1.
  const halfHeight = (1 + Math.abs(seen[9])) / seen[5];
  const spread = ((1 + Math.abs(seen[8]) + Math.abs(seen[4]) * halfHeight) / seen[0]) ** 2 + halfHeight ** 2;
  const middle = isParallel ? (start + end) / 2 : Math.min(((start + end) / 2) * (1 + spread), end);
  let radius = (Math.sqrt((end - middle) ** 2 + spread * (isParallel ? 1 : end * end)) * size) / (size - MARGIN);
  // A fitted range follows the camera and the scene, so the size changes only in steps.
  if (distance === undefined) radius = 2 ** (Math.ceil(2 * Math.log2(Math.max(radius, range.leastRadius))) / 2);
  map.texel = (2 * radius) / size;

  lookAlong(worldToView, directionOf(light));
  for (let axis = 0; axis < 3; axis++) point[axis] = camera.eye[axis] - middle * camera.worldToView[4 * axis + 2];
  vec3.transformMat4(point, point, worldToView);
  for (let axis = 0; axis < 3; axis++) worldToView[12 + axis] = -Math.round(point[axis] / map.texel) * map.texel;
  mat4.orthoZO(projection, -radius, radius, -radius, radius, -CASTER_REACH * radius, radius);
}

/** Looks down a spot's cone, or through one face of a cube: +X, −X, +Y, −Y, +Z, −Z. */
export function aimLocal(map: ShadowPass, light: LocalLight, face: number, size: number): void {
  const { worldToView, projection } = map.view;
  const { range, outerAngle } = light;
  const isCube = outerAngle > WIDEST_SPOT;
  lookAlong(worldToView, isCube ? directionOfFace(face) : directionOf(light));
  mat4.translate(worldToView, worldToView, vec3.negate(point, readColumn(point, light, TRANSLATION)));

  const slope = ((isCube ? 1 : Math.max(Math.tan(outerAngle), 0.01)) * size) / (size - MARGIN);
  map.texel = (2 * slope) / size;
  mat4.perspectiveZO(projection, 2 * Math.atan(slope), 1, LOCAL_NEAR * Math.min(range, 1), range);
}

/** The depth at which a cascade starts to fade into the next. */
function fadeStartOf(cascade: number, cascades: number, range: ShadowedRange): number {
  const end = range.endOf(cascade, cascades);
  return end - FADE_SHARE * (end - range.endOf(cascade - 1, cascades));
}

function readColumn(out: Float64Array, light: AimedLight, column: number): Float64Array {
  const { matrices } = light[INDEX]!;
  for (let i = 0; i < 3; i++) out[i] = matrices[light[ROW] * AFFINE_LENGTH + 4 * i + column];
  return out;
}

/** The way that a light shines in the world. One that is scaled to nothing shines down −Z. */
export function directionOf(light: AimedLight): vec3 {
  vec3.normalize(ahead, vec3.negate(ahead, readColumn(ahead, light, Z_AXIS)));
  return vec3.squaredLength(ahead) ? ahead : vec3.set(ahead, 0, 0, -1);
}

function directionOfFace(face: number): vec3 {
  ahead.fill(0);
  ahead[face >> 1] = face & 1 ? -1 : 1;
  return ahead;
}

/** Writes a view from the world's origin, with a level horizon. Straight up or down, +X is to the right. */
function lookAlong(worldToView: Float64Array, direction: vec3): void {
  const isVertical = direction[0] ** 2 + direction[2] ** 2 < 1e-12;
  mat4.lookAt(worldToView, ZERO, direction, isVertical ? vec3.set(up, 0, 0, direction[1]) : vec3.set(up, 0, 1, 0));
}
