/** Converts a render target's saved picture, which holds premultiplied linear light. */
import type { Pixels } from '../backend/resources';
import { FIXED_TIER_SCALE } from '../frame/view-target';
import type { FloatPicture, Picture } from '../frame/picture';
import { linearToSrgb, srgbToLinear } from '../math/color';
import { toHalf } from '../math/half';

/** As a texture of this size takes it. Only devices that scale a target down differently have different sizes. */
export function toTexels(saved: Pixels, width: number, height: number): Pixels {
  const { data } = saved.width === width && saved.height === height ? saved : nearestTexels(saved, width, height);
  return { width, height, data: data instanceof Float32Array ? Uint16Array.from(data, toHalf) : data };
}

/** Turns the sRGB bytes of light on the fixed tier's scale into floats. */
export function fromFixedTier({ width, height, data }: Pixels): Pixels {
  const light = Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255) / FIXED_TIER_SCALE);
  return { width, height, data: Float32Array.from(data, (byte, at) => (at % 4 === 3 ? byte / 255 : light[byte])) };
}

/** With straight alpha, as users get it. */
export function toPicture({ width, height, data: saved }: Pixels): Picture | FloatPicture {
  if (saved instanceof Float32Array) {
    return { width, height, data: straighten(new Float32Array(saved), 1, (light, alpha) => light / alpha) };
  }
  const divide = (byte: number, alpha: number): number => 255 * linearToSrgb(srgbToLinear(byte / 255) / alpha);
  return { width, height, data: straighten(new Uint8ClampedArray(saved), 255, divide) };
}

function straighten<Data extends Float32Array | Uint8ClampedArray>(
  data: Data,
  opaque: number,
  divide: (value: number, alpha: number) => number,
): Data {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / opaque;
    if (alpha && alpha < 1) for (let i = at; i < at + 3; i++) data[i] = divide(data[i], alpha);
  }
  return data;
}

function nearestTexels(source: Pixels, width: number, height: number): Pixels {
  const length = 4 * width * height;
  const data = source.data instanceof Float32Array ? new Float32Array(length) : new Uint8Array(length);
  for (let y = 0, to = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * source.height) / height) * source.width;
    for (let x = 0; x < width; x++) {
      const from = 4 * (row + Math.floor(((x + 0.5) * source.width) / width));
      for (let i = 0; i < 4; i++) data[to++] = source.data[from + i];
    }
  }
  return { width, height, data };
}
