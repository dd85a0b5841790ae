/** Where shadow maps look from. */
import type { Lens } from '../../frame/lens';
import { AFFINE_LENGTH } from '../../math/affine';
import type { AimedLight } from '../light';
import type { LocalLight } from '../local-light';
import type { ShadowMap } from './shadow-map';

/** Texels across a map that are kept clear of what it must cover, for the filter, the bias and snapping. */
const MARGIN = 12;
/** Under perspective, each cascade reaches this many times as far as the one before. */
const CASCADE_RATIO = 3;
const FADE_SHARE = 0.15;
/** How far towards the sun a cascade looks for casters, in its own radii. Float depth has the precision to spare. */
const CASTER_REACH = 512;
/** One map can't cover a half space, so a wider spot takes six, as a point light does. */
const WIDEST_SPOT = Math.PI / 3;

/** The way from what a map shows back to its light. */
const back = new Float64Array(3);

export function isLocal(light: AimedLight): light is LocalLight {
  return 'range' in light;
}

export function mapCount(light: AimedLight): number {
  if (!isLocal(light)) return light.shadow!.cascades;
  return light.outerAngle > WIDEST_SPOT ? 6 : 1;
}

/**
 * Fits a cascade around a sphere that holds its slice of the camera's view. The sphere keeps its size however the
 * camera turns, and moves by whole texels, so shadows don't shimmer.
 */
export function aimCascade(map: ShadowMap, light: AimedLight, cascade: number, size: number, camera: Lens): void {
  const { distance, cascades } = light.shadow!;
  const { worldToView: view, projection } = map.meshes.lens;
  const seen = camera.projection;
  const parallel = seen[15] === 1;
  const near = Math.max(seen[14] / seen[10], -distance);
  const far = Math.min(parallel ? (seen[14] - 1) / seen[10] : Math.abs(seen[14] / (seen[10] + 1)), distance);
  const length = Math.max(far - near, 1e-6 * distance);
  const end = near + length * shareUpTo(cascade, cascades, parallel);
  const start = near + length * fadeShare(cascade - 1, cascades, parallel);
  const last = cascade === cascades - 1;
  map.fadeStart = last ? distance * (1 - FADE_SHARE) : near + length * fadeShare(cascade, cascades, parallel);
  map.fadeEnd = last ? distance : end;

  // The square of the view's half diagonal: anywhere if it is parallel, and otherwise at a depth of 1.
  const shift = parallel ? 12 : 8;
  const spread = ((1 + Math.abs(seen[shift])) / seen[0]) ** 2 + ((1 + Math.abs(seen[shift + 1])) / seen[5]) ** 2;
  const middle = parallel ? (start + end) / 2 : Math.min(((start + end) / 2) * (1 + spread), end);
  const radius = (Math.sqrt((end - middle) ** 2 + spread * (parallel ? 1 : end * end)) * size) / (size - MARGIN);
  map.texel = (2 * radius) / size;

  readBack(light);
  turnAway(view);
  const from = camera.worldToView;
  for (let axis = 0; axis < 3; axis++) {
    let centre = 0;
    for (let at = 0; at < 12; at += 4) {
      centre -= view[at + axis] * (from[at] * from[12] + from[at + 1] * from[13] + from[at + 2] * (from[14] + middle));
    }
    view[12 + axis] = -Math.round(centre / map.texel) * map.texel;
  }
  projection.fill(0);
  projection[0] = projection[5] = 1 / radius;
  projection[10] = -1 / ((CASTER_REACH + 1) * radius);
  projection[14] = CASTER_REACH / (CASTER_REACH + 1);
  projection[15] = 1;
}

/** Looks down a spot's cone, or through one face of a cube: +X, −X, +Y, −Y, +Z, −Z. */
export function aimLocal(map: ShadowMap, light: LocalLight, face: number, size: number): void {
  const { worldToView: view, projection } = map.meshes.lens;
  const { matrices } = light.index!;
  const { range, outerAngle } = light;
  const position = light.slot * AFFINE_LENGTH + 3;
  const cube = outerAngle > WIDEST_SPOT;
  if (cube) back.fill(0)[face >> 1] = face & 1 ? 1 : -1;
  else readBack(light);
  turnAway(view);
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) view[12 + axis] -= view[4 * i + axis] * matrices[position + 4 * i];
  }

  const slope = ((cube ? 1 : Math.max(Math.tan(outerAngle), 0.01)) * size) / (size - MARGIN);
  const near = (range < Infinity ? Math.min(range, 100) : 50) / 1000;
  map.texel = (2 * slope) / size;
  projection.fill(0);
  projection[0] = projection[5] = 1 / slope;
  projection[10] = 1 / (near / range - 1);
  projection[11] = -1;
  projection[14] = near * projection[10];
}

/** How much of the shadowed depth lies within a cascade and those before it. */
function shareUpTo(cascade: number, cascades: number, parallel: boolean): number {
  if (cascade < 0) return 0;
  return parallel ? (cascade + 1) / cascades : CASCADE_RATIO ** (cascade + 1 - cascades);
}

/** The same, up to where the cascade starts to give way. */
function fadeShare(cascade: number, cascades: number, parallel: boolean): number {
  const end = shareUpTo(cascade, cascades, parallel);
  return end - FADE_SHARE * (end - shareUpTo(cascade - 1, cascades, parallel));
}

function readBack({ index, slot }: AimedLight): void {
  for (let i = 0; i < 3; i++) back[i] = index!.matrices[slot * AFFINE_LENGTH + 4 * i + 2];
  const length = Math.sqrt(back[0] ** 2 + back[1] ** 2 + back[2] ** 2);
  for (let i = 0; i < 3; i++) back[i] = length ? back[i] / length : +(i === 2);
}

/** Writes a view from the origin that looks against `back`, with a level horizon. */
function turnAway(view: Float32Array): void {
  const x = back[0], y = back[1], z = back[2];
  const level = Math.sqrt(x * x + z * z);
  const rightX = level > 1e-6 ? z / level : 1;
  const rightZ = level > 1e-6 ? -x / level : 0;
  view.fill(0);
  view[0] = rightX;
  view[8] = rightZ;
  view[1] = y * rightZ;
  view[5] = z * rightX - x * rightZ;
  view[9] = -y * rightX;
  for (let i = 0; i < 3; i++) view[4 * i + 2] = back[i];
  view[15] = 1;
}
