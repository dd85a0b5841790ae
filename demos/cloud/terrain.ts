import { seededRandom } from '../props/random';

/** In metres: the side of the surveyed square, and the height of its river and of its snow above the sea. */
export const SIDE = 900;
export const WATER_LEVEL = 1210;
export const PEAK_LEVEL = 1440;

const CELLS = 600;
const LATTICE = 64;
const lattice = Float32Array.from({ length: LATTICE * LATTICE }, seededRandom(7));

export function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** Blends the four values of a square grid that lie around a place in it. */
function blend(grid: Float32Array, side: number, column: number, row: number, across: number, down: number): number {
  const [next, top, bottom] = [(column + 1) % side, side * row, side * ((row + 1) % side)];
  const upper = grid[top + column] + across * (grid[top + next] - grid[top + column]);
  const lower = grid[bottom + column] + across * (grid[bottom + next] - grid[bottom + column]);
  return upper + down * (lower - upper);
}

/** From 0 to 1, with about one rise and fall in two units. */
export function noise(x: number, z: number): number {
  const [column, row] = [Math.floor(x), Math.floor(z)];
  const [across, down] = [smoothstep(0, 1, x - column), smoothstep(0, 1, z - row)];
  return blend(lattice, LATTICE, column & (LATTICE - 1), row & (LATTICE - 1), across, down);
}

/** Where the river crosses a line from north to south. */
export function riverAt(x: number): number {
  return 70 + 85 * Math.sin(x / 150 + 0.4) + 22 * Math.sin(x / 47);
}

/** Folded noise makes sharp ridges. Each octave is turned, so that none lines up with another. */
function ridges(x: number, z: number): number {
  let sum = 0;
  for (let octave = 0, weight = 0.55; octave < 7; octave++) {
    const ridge = 1 - Math.abs(2 * noise(x, z) - 1);
    sum += weight * ridge * ridge;
    weight *= 0.3 + 0.26 * ridge;
    [x, z] = [1.6 * x - 1.2 * z + 3, 1.2 * x + 1.6 * z + 5];
  }
  return sum;
}

function shape(x: number, z: number): number {
  const fromRiver = z - riverAt(x);
  const bank = 5 * smoothstep(6, 26, Math.abs(fromRiver)) - 2;
  const rise = fromRiver < 0 ? smoothstep(30, 430, -fromRiver) : 0.4 * smoothstep(50, 380, fromRiver);
  return Math.max(bank + (4 + 250 * rise) * (0.22 + ridges(x / 310 + 9, z / 310 + 4)), 0) + WATER_LEVEL;
}

/** A valley, with x to the east and z to the south of its middle. It is worked out once, on a grid. */
export class Terrain {
  readonly #heights = new Float32Array(CELLS * CELLS).map((_, i) => {
    const [x, z] = [i % CELLS, Math.floor(i / CELLS)].map((cell) => (cell / (CELLS - 1) - 0.5) * SIDE);
    return shape(x, z);
  });

  heightAt(x: number, z: number): number {
    const u = Math.min(Math.max(x / SIDE + 0.5, 0), 1) * (CELLS - 1);
    const v = Math.min(Math.max(z / SIDE + 0.5, 0), 1) * (CELLS - 1);
    return blend(this.#heights, CELLS, Math.floor(u), Math.floor(v), u % 1, v % 1);
  }
}
