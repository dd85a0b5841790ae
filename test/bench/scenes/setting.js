/** What every scene shares. Colours are linear. */

export const SIZE = 256;
export const NEAR = 1;
export const FAR = 250;

/** One map, with no cascades. Engines that fit it to the view do so as far as `distance`. */
export const SHADOW = { size: 1024, distance: 175 };

/** Each level is the share of its own colour that a matte surface shows when it faces that light. */
export const AMBIENT_LEVEL = 0.2;
export const SUN_LEVEL = 0.8;
export const SUN_DIRECTION = [-2 / 7, -6 / 7, -3 / 7];

/** Bright colours, evenly spaced round the hue circle. */
export function palette(count) {
  const channel = (turn) => 0.5 + 0.4 * Math.cos(2 * Math.PI * turn);
  return Array.from({ length: count }, (_, i) => [0, 1, 2].map((third) => channel(i / count - third / 3)));
}

/** The same numbers in [0, 1) on every run, from the Park-Miller generator. */
export function seededRandom(seed = 20240229) {
  let state = seed;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

/** The lit cube whose download and first frame are measured. It is of size 1, at the origin. */
export const CUBE = { color: [0.7, 0.1, 0.05], fov: 60, eye: [1, 1.5, 2] };
