import type { Pixels } from '../backend/resources';

/** A picture laid out as `ImageData`: rows of straight RGBA bytes from the top left, in sRGB. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** The same layout, for linear light that may be above 1. */
export interface FloatPicture {
  width: number;
  height: number;
  data: Float32Array<ArrayBuffer>;
}

/** Straightens bytes that hold premultiplied sRGB, as a canvas does. */
export function unpremultiply({ width, height, data: bytes }: Pixels): Picture {
  const data = new Uint8ClampedArray(bytes);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha && alpha < 255) for (let i = at; i < at + 3; i++) data[i] *= 255 / alpha;
  }
  return { width, height, data };
}
