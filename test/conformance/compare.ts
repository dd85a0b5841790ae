import type { Picture, Probe } from './scene';

/** How far any channel of any pixel may differ between backends on one rasteriser, out of 255. */
export const EXACT_TOLERANCE = 2;

/**
 * For different rasterisers. A pixel is a stray if a channel lies more than `level` outside the range of the other
 * picture's 3×3 pixels around it, and at most the fraction `strays` of all pixels may be.
 */
export const EDGE_TOLERANCE = { level: 8, strays: 0.005 } as const;

export interface Difference {
  /** The largest difference in any channel of any pixel, out of 255. */
  readonly largest: number;
  /** The fraction of pixels that are strays under `EDGE_TOLERANCE`. */
  readonly strays: number;
  /** Why the pictures don't match, if they don't. */
  readonly failure?: string;
}

/** The RGBA bytes of a pixel. */
export function pixelAt({ width, data }: Picture, x: number, y: number): number[] {
  const start = 4 * (y * width + x);
  return [...data.subarray(start, start + 4)];
}

/** One message for each probe that the picture fails. */
export function failedProbes(picture: Picture, probes: readonly Probe[]): string[] {
  return probes.flatMap(({ at: [x, y], is: [r, g, b, a = 255], within = 1, why }) => {
    if (![x, y].every(Number.isInteger) || x < 0 || y < 0 || x >= picture.width || y >= picture.height) {
      return `${why}: (${x}, ${y}) is not a pixel of the ${picture.width}×${picture.height} picture`;
    }
    const expected = [r, g, b, a];
    const actual = pixelAt(picture, x, y);
    if (actual.every((value, channel) => Math.abs(value - expected[channel]) <= within)) return [];
    return `${why}: (${x}, ${y}) is ${actual.join(' ')}, expected ${expected.join(' ')} ± ${within}`;
  });
}

function liesOutside(picture: Picture, other: Picture, pixel: number): boolean {
  const { width, height } = picture;
  const x = pixel % width;
  const y = Math.floor(pixel / width);
  const around: number[][] = [];
  for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
    for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
      around.push(pixelAt(other, column, row));
    }
  }
  return pixelAt(picture, x, y).some((value, channel) => {
    const values = around.map((neighbour) => neighbour[channel]);
    return Math.max(Math.min(...values) - value, value - Math.max(...values)) > EDGE_TOLERANCE.level;
  });
}

function pixelDifference(a: Picture, b: Picture, pixel: number): number {
  let largest = 0;
  for (let i = 4 * pixel; i < 4 * pixel + 4; i++) largest = Math.max(largest, Math.abs(a.data[i] - b.data[i]));
  return largest;
}

/** Compares two pictures by `EXACT_TOLERANCE`, or by `EDGE_TOLERANCE`. */
export function comparePictures(a: Picture, b: Picture, edgeTolerant = false): Difference {
  if (a.width !== b.width || a.height !== b.height) {
    return { largest: 255, strays: 1, failure: `${b.width}×${b.height} pixels, not ${a.width}×${a.height}` };
  }
  const pixels = a.width * a.height;
  let largest = 0;
  let worst = 0;
  let inexact = 0;
  let strayCount = 0;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const difference = pixelDifference(a, b, pixel);
    if (difference > largest) {
      largest = difference;
      worst = pixel;
    }
    if (difference > EXACT_TOLERANCE) inexact++;
    if (difference > EDGE_TOLERANCE.level && (liesOutside(a, b, pixel) || liesOutside(b, a, pixel))) strayCount++;
  }
  const strays = strayCount / pixels;
  if (edgeTolerant ? strays <= EDGE_TOLERANCE.strays : inexact === 0) return { largest, strays };
  const count = edgeTolerant ? `${strayCount} of ${pixels} pixels stray` : `${inexact} of ${pixels} pixels differ`;
  const where = `(${worst % a.width}, ${Math.floor(worst / a.width)})`;
  return { largest, strays, failure: `${count}, by up to ${largest}/255 at ${where}` };
}

/** Black where two pictures of one size agree, blue within `EXACT_TOLERANCE`, and from red to yellow beyond it. */
export function differencePicture(a: Picture, b: Picture): Picture {
  const data = new Uint8ClampedArray(a.data.length);
  for (let pixel = 0; pixel < a.width * a.height; pixel++) {
    const difference = pixelDifference(a, b, pixel);
    data.set(difference > EXACT_TOLERANCE ? [255, 2 * difference, 0, 255] : [0, 0, 80 * difference, 255], 4 * pixel);
  }
  return { width: a.width, height: a.height, data };
}
