import type { Pixels } from '../backend/resources';
import { last } from '../base/arrays';
import { toHalf } from '../math/half';
import { buildIrradiance } from './irradiance';

/** An equirectangular image, ready for any device. */
export interface Panorama {
  /** Half-float mipmaps, each twice as wide as it is high. */
  readonly levels: readonly Pixels<Uint16Array>[];
  /** Its diffuse light. */
  readonly irradiance: Pixels<Uint16Array>;
  /** What their values are multiplied by to give light. */
  readonly scale: number;
}

type Rgb = Pixels<Float32Array>;

const WIDEST = 4096;
const NARROWEST = 256;
const LARGEST_HALF = 60000;

/** `image` has three or four numbers for each pixel, of which the first three are used. */
export function buildPanorama(image: Pixels<Float32Array>): Panorama {
  const width = Math.min(Math.max(2 ** Math.ceil(Math.log2(image.width)), NARROWEST), WIDEST);
  const levels = [resize(image, width)];
  while (last(levels)!.height > 1) levels.push(resize(last(levels)!, last(levels)!.width / 2));

  // Twice the mean becomes 1: that is where the 8-bit maps are most exact, whatever units the image is in.
  const mean = Math.max(...resize(last(levels)!, 1).data);
  let peak = 0;
  for (let i = 0, { data } = levels[0]; i < data.length; i++) if (data[i] > peak) peak = data[i];
  const scale = Math.max(2 * mean, peak / LARGEST_HALF) || 1;
  const irradiance = buildIrradiance(levels, 1 / scale);
  return { scale, irradiance, levels: levels.map((level, mip) => toHalves(mip ? evenOut(level) : level, 1 / scale)) };
}

/** A box filter that weighs each row by its area on the sphere, and so keeps the total light. */
function resize(source: Rgb, width: number): Rgb {
  const height = Math.ceil(width / 2);
  const from = source.data;
  const channels = from.length / (source.width * source.height);
  const spanX = source.width / width;
  const spanY = source.height / height;
  const data = new Float32Array(3 * width * height);
  for (let y = 0; y < height; y++) {
    const top = y * spanY, bottom = Math.min(top + spanY, source.height);
    const area = (low: number, high: number): number =>
      Math.cos((Math.PI * low) / source.height) - Math.cos((Math.PI * high) / source.height);
    for (let row = Math.floor(top); row < bottom; row++) {
      const rowWeight = area(Math.max(row, top), Math.min(row + 1, bottom)) / (area(top, bottom) * spanX);
      for (let x = 0, to = 3 * y * width; x < width; x++, to += 3) {
        const left = x * spanX, right = Math.min(left + spanX, source.width);
        for (let column = Math.floor(left); column < right; column++) {
          const weight = rowWeight * (Math.min(column + 1, right) - Math.max(column, left));
          const at = channels * (row * source.width + column);
          for (let i = 0; i < 3; i++) data[to + i] += weight * from[at + i];
        }
      }
    }
  }
  return { width, height, data };
}

/** Texels narrow towards the poles. Blurring along rows makes each stand for a patch as wide as it is high. */
function evenOut({ width, height, data: from }: Rgb): Rgb {
  const data = new Float32Array(from.length);
  for (let y = 0; y < height; y++) {
    const span = Math.min(1 / Math.sin((Math.PI * (y + 0.5)) / height), width);
    const reach = Math.ceil((span - 1) / 2);
    for (let step = -reach; step <= reach; step++) {
      const weight = Math.min((span + 1) / 2 - Math.abs(step), 1) / span;
      for (let x = 0, to = 3 * y * width; x < width; x++, to += 3) {
        const at = 3 * (y * width + ((x + step) & (width - 1)));
        for (let i = 0; i < 3; i++) data[to + i] += weight * from[at + i];
      }
    }
  }
  // Filtering spreads a polar row over 13/12 of its own area, which would brighten a sun that stands overhead.
  for (let i = 0, row = 3 * width, end = data.length - 1; height > 2 && i < row; i++) {
    data[i] += (data[i + row] - data[i]) / 13;
    data[end - i] += (data[end - i - row] - data[end - i]) / 13;
  }
  return { width, height, data };
}

function toHalves({ width, height, data: from }: Rgb, gain: number): Pixels<Uint16Array> {
  const data = new Uint16Array(4 * width * height);
  for (let at = 0, to = 0; at < from.length; at += 3, to += 4) {
    for (let i = 0; i < 3; i++) data[to + i] = toHalf(from[at + i] * gain);
  }
  return { width, height, data };
}
