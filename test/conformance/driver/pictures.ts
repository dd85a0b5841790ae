/** Tiny pictures, written as rows of letters such as `['RG', 'B.']`, and the shapes that draw them. */
import type { Pixels } from 'diptych/backend';

export const RED = [1, 0, 0, 1];
export const GREEN = [0, 1, 0, 1];
export const BLUE = [0, 0, 1, 1];
export const WHITE = [1, 1, 1, 1];
export const BLACK = [0, 0, 0, 1];
export const TRANSPARENT = [0, 0, 0, 0];

const COLORS: Record<string, number[]> = { R: RED, G: GREEN, B: BLUE, W: WHITE, '.': BLACK, _: TRANSPARENT };

/** Linear 0.5 is 1.055 × 0.5^(1/2.4) − 0.055 = 0.735 in sRGB. */
export const HALF_AS_SRGB = 188;

/** Each list of rows is one layer. */
export function pixels(...layers: string[][]): Pixels<Uint8Array> {
  const channels = [...layers.flat().join('')].flatMap((letter) => COLORS[letter]);
  const [rows] = layers;
  return { width: rows[0].length, height: rows.length, data: Uint8Array.from(channels, (value) => value * 255) };
}

/** The inverse of `pixels`. Any other colour is `?`. */
export function letters({ width, height, data }: { width: number; height: number; data: ArrayLike<number> }): string[] {
  const matches = (letter: string, at: number): boolean =>
    COLORS[letter].every((value, i) => value * 255 === data[4 * at + i]);
  const letterAt = (at: number): string => Object.keys(COLORS).find((letter) => matches(letter, at)) ?? '?';
  const row = (y: number): string => Array.from({ length: width }, (_, x) => letterAt(y * width + x)).join('');
  return Array.from({ length: height }, (_, y) => row(y));
}

/** Two counter-clockwise triangles, in clip space. */
export function rectangle(left = -1, bottom = -1, right = 1, top = 1, z = 0.5): number[] {
  return [left, bottom, z, right, bottom, z, right, top, z, left, bottom, z, right, top, z, left, top, z];
}

/** A rectangle over one column of a target that is `count` pixels wide. */
export function column(index: number, count: number, z = 0.5): number[] {
  return rectangle((2 * index) / count - 1, -1, (2 * index + 2) / count - 1, 1, z);
}
