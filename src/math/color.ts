import { checkVector, invalid, type Owner } from './checks';
import type { Numbers } from './vectors';

/** A CSS hex string (sRGB, with optional alpha), or `[r, g, b, a?]` in linear light. */
export type Color = string | Numbers;

/** Linear light, with straight alpha. */
export type Rgba = [r: number, g: number, b: number, a: number];

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

export function parseColor(owner: Owner, setting: string, color: Color): Rgba {
  if (typeof color === 'object') {
    const [r, g, b, a = 1] = checkVector(owner, setting, color, color?.length === 4 ? 4 : 3);
    return [r, g, b, a];
  }
  if (!HEX.test(color)) throw invalid(owner, setting, `"${color}"`, "a hex colour such as '#d94f30', or [r, g, b, a?]");
  const pairs = color.length < 7 ? color.replace(/\w/g, '$&$&') : color;
  const [r, g, b, a = 1] = pairs.match(/\w\w/g)!.map((pair) => parseInt(pair, 16) / 255);
  return [srgbToLinear(r), srgbToLinear(g), srgbToLinear(b), a];
}
