import { invalid, type Owner } from '../../math/checks';
import { parseColor, type Color } from '../../math/color';
import type { Numbers } from '../../math/vectors';

export const WHITE = 0xffffffff;

/** The cache has a limit, since an app may build a new colour string for each call. */
const CACHE_SIZE = 4096;

const packedStrings = new Map<string, number>();
let lastString = '#fff';
const lastPacked = Uint32Array.of(WHITE);

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** Writes a colour as four bytes, sRGB with straight alpha and red lowest. False if a number in it isn't finite. */
export function writeColor(owner: Owner, setting: string, color: Color, words: Uint32Array, at: number): boolean {
  if (typeof color !== 'string') return writeNumbers(owner, setting, color, words, at);
  if (color !== lastString) lookUp(owner, setting, color);
  words[at] = lastPacked[0];
  return true;
}

export function checkChannels(owner: Owner, setting: string, color: Numbers): Numbers {
  if (color?.length === 3 || color?.length === 4) return color;
  throw invalid(owner, setting, color, "a hex colour such as '#d94f30', or [r, g, b, a?]");
}

function lookUp(owner: Owner, setting: string, color: string): void {
  const known = packedStrings.get(color);
  if (known === undefined) {
    writeNumbers(owner, setting, parseColor(owner, setting, color), lastPacked, 0);
    if (packedStrings.size === CACHE_SIZE) packedStrings.clear();
    packedStrings.set(color, lastPacked[0]);
  } else {
    lastPacked[0] = known;
  }
  lastString = color;
}

function writeNumbers(owner: Owner, setting: string, color: Numbers, words: Uint32Array, at: number): boolean {
  const alpha = checkChannels(owner, setting, color).length === 4 ? color[3] : 1;
  let packed = toByte(alpha);
  for (let i = 2; i >= 0; i--) packed = (packed << 8) | toByte(linearToSrgb(color[i]));
  words[at] = packed;
  return Number.isFinite(color[0] + color[1] + color[2] + alpha);
}

function toByte(value: number): number {
  return Math.round(255 * Math.min(Math.max(value, 0), 1));
}
