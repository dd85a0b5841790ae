/**
 * Diffuse light, by the direction that a surface faces. A small lamp lights a surface by max(N·L, 0), and the crease of
 * that function is what a coarse map or spherical harmonics smear over walls. This one is exact at each texel.
 *
 * It holds the faces of a cube, one below another: +X, −X, +Y, −Y, +Z, −Z. Each has its own edges, and runs across and
 * down with the next two axes. A texel holds the light for its point on the cube as a normal that is not normalised.
 * That is linear between creases, so filtering adds no error there.
 */
import type { Pixels } from '../backend/resources';
import { toHalf } from '../math/half';

const STEPS = 256;
/** Texels along a face's side. */
export const IRRADIANCE_SIDE = STEPS + 1;

/** A patch of the panorama counts as one lamp once its share of all the light, times its height in radians, is this. */
const LARGEST_ERROR = 4e-5;
/** The least and the greatest height of a patch are one of this many rows. */
const MOST_ROWS = 1024;
const FEWEST_ROWS = 16;

/** Each lamp is the integral of direction over its patch, and then its colour. */
const LAMP_LENGTH = 6;

/** `levels` are a panorama's RGB mipmaps, down to 2×1. Gives half floats: the light of white paint, times `gain`. */
export function buildIrradiance(levels: readonly Pixels<Float32Array>[], gain: number): Pixels<Uint16Array> {
  const lamps = cutIntoLamps(levels);
  const data = new Uint16Array(4 * 6 * IRRADIANCE_SIDE ** 2);
  for (let axis = 0; axis < 3; axis++) {
    const turned = turnTo(axis, lamps);
    for (let row = 0; row < IRRADIANCE_SIDE; row++) {
      const at = 4 * IRRADIANCE_SIDE * (2 * axis * IRRADIANCE_SIDE + row);
      sweepRow(turned, (2 * row) / STEPS - 1, gain / Math.PI, data.subarray(at));
    }
  }
  return { width: IRRADIANCE_SIDE, height: 6 * IRRADIANCE_SIDE, data };
}

/** Quarters the sphere again and again, furthest where it is brightest. That leaves a few thousand patches. */
function cutIntoLamps(levels: readonly Pixels<Float32Array>[]): number[] {
  const halves = levels[levels.length - 1].data;
  const total = 2 * Math.PI * halves.reduce((sum, value) => sum + value);
  const lamps: number[] = [];

  const visit = (depth: number, x: number, y: number): void => {
    const rows = 2 ** depth;
    const { width, height, data } = levels[Math.max(levels.length - 1 - depth, 0)];
    const at = 3 * (Math.floor((y * height) / rows) * width + Math.floor((x * height) / rows));
    const size = Math.PI / rows;
    const top = y * size, bottom = top + size, left = x * size - Math.PI, right = left + size;
    const power = size * (Math.cos(top) - Math.cos(bottom)) * (data[at] + data[at + 1] + data[at + 2]);
    if (!power) return;
    if (rows < FEWEST_ROWS || (rows < MOST_ROWS && power * size > LARGEST_ERROR * total)) {
      for (let i = 0; i < 4; i++) visit(depth + 1, 2 * x + (i & 1), 2 * y + (i >> 1));
      return;
    }
    const level = size / 2 - (Math.sin(2 * bottom) - Math.sin(2 * top)) / 4;
    const up = (size * (Math.cos(2 * top) - Math.cos(2 * bottom))) / 4;
    lamps.push(level * (Math.sin(right) - Math.sin(left)), up, level * (Math.cos(left) - Math.cos(right)));
    lamps.push(data[at], data[at + 1], data[at + 2]);
  };
  visit(0, 0, 0);
  visit(0, 1, 0);
  return lamps;
}

/** The lamps, with directions across a face, down it and out of it. */
function turnTo(axis: number, lamps: readonly number[]): Float64Array {
  const turned = new Float64Array(lamps);
  for (let at = 0; at < lamps.length; at += LAMP_LENGTH) {
    for (let i = 0; i < 3; i++) turned[at + i] = lamps[at + ((axis + 1 + i) % 3)];
  }
  return turned;
}

/**
 * For each texel of a row, and for past its end, the lamps whose N·L has just changed sign. They are summed as the RGB
 * offset and the RGB slope of those that rise, and then of those that fall.
 */
const changes = /* @__PURE__ */ new Float64Array(12 * (IRRADIANCE_SIDE + 1));
/** One channel's offset and slope for the opposite face, and then for this one. */
const sums = /* @__PURE__ */ new Float64Array(4);

/**
 * Fills one row of a face, and of the opposite face. Along it, N·L is a straight line that changes sign at most once.
 * Each lamp therefore moves from one face's sum to the other's at one texel, and costs the same however long the row.
 */
function sweepRow(lamps: Float64Array, down: number, gain: number, out: Uint16Array): void {
  const opposite = 4 * IRRADIANCE_SIDE ** 2;
  changes.fill(0);
  for (let at = 0; at < lamps.length; at += LAMP_LENGTH) {
    const slope = lamps[at];
    const offset = lamps[at + 1] * down + lamps[at + 2];
    const crossing = (1 - offset / (slope || 1e-30)) * (STEPS / 2);
    const texel = crossing >= STEPS ? IRRADIANCE_SIDE : crossing > 0 ? (crossing | 0) + 1 : 0;
    const to = 12 * texel + (slope < 0 ? 6 : 0);
    for (let i = 0; i < 3; i++) {
      changes[to + i] += offset * lamps[at + 3 + i];
      changes[to + 3 + i] += slope * lamps[at + 3 + i];
    }
  }
  for (let i = 0; i < 3; i++) {
    // At first the face has the lamps whose N·L falls, and the opposite one has those whose N·L rises.
    sums.fill(0);
    for (let at = i; at < changes.length; at += 12) for (let k = 0; k < 4; k++) sums[k] += changes[at + 3 * k];
    for (let texel = 0, at = i; texel < IRRADIANCE_SIDE; texel++, at += 12) {
      const offset = changes[at] - changes[at + 6];
      const slope = changes[at + 3] - changes[at + 9];
      const across = (2 * texel) / STEPS - 1;
      sums[0] -= offset;
      sums[1] -= slope;
      sums[2] += offset;
      sums[3] += slope;
      out[4 * texel + i] = toHalf(gain * Math.max(sums[2] + sums[3] * across, 0));
      out[4 * texel + i + opposite] = toHalf(gain * Math.max(-sums[0] - sums[1] * across, 0));
    }
  }
}
