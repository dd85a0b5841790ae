/** Expected values, worked out from the sRGB and glTF specifications with none of the renderer's code. */
import { pixelAt } from './compare';
import type { Picture, Probe } from './scene';

type Bytes = Probe['is'];
type Direction = readonly [x: number, y: number, z: number];

export const BLACK: Bytes = [0, 0, 0];
export const WHITE: Bytes = [255, 255, 255];
export const RED: Bytes = [255, 0, 0];
export const GREEN: Bytes = [0, 255, 0];
export const BLUE: Bytes = [0, 0, 255];
export const YELLOW: Bytes = [255, 255, 0];

/** The linear light of an sRGB byte. */
export function decode(byte: number): number {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** The sRGB byte of linear light, which is clipped at 1. */
export function encode(linear: number): number {
  return Math.round(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.min(linear, 1) ** (1 / 2.4) - 0.055));
}

/** The bytes of a linear colour, or of a linear grey. */
export function light(r: number, g = r, b = r): Bytes {
  return [encode(r), encode(g), encode(b)];
}

export function probe(x: number, y: number, is: Bytes, why: string, within?: number): Probe {
  return { at: [x, y], is, why, within };
}

/** Probes for `cornerImage`, shown upright and centred on a pixel. */
export function cornerProbes(x: number, y: number, size: number, what: string): Probe[] {
  const step = Math.floor(size / 4);
  return [
    probe(x - step, y - step, RED, `${what}: top left`),
    probe(x + step, y - step, GREEN, `${what}: top right`),
    probe(x - step, y + step, BLUE, `${what}: bottom left`),
    probe(x + step, y + step, YELLOW, `${what}: bottom right`),
  ];
}

interface Shading {
  /** One channel of the base colour, in linear light. */
  readonly base: number;
  readonly metallic?: number;
  readonly roughness?: number;
  /** Each of any length. All three are +Z unless given. */
  readonly normal?: Direction;
  readonly toLight?: Direction;
  readonly toEye?: Direction;
}

/** What a surface sends to the eye under a light of intensity 1: the BRDF of glTF's appendix B, times N·L. */
export function reflected({ base, metallic = 0, roughness = 1, ...directions }: Shading): number {
  const [n, l, v] = [directions.normal, directions.toLight, directions.toEye].map((each) => unit(each ?? [0, 0, 1]));
  const h = unit([l[0] + v[0], l[1] + v[1], l[2] + v[2]]);
  const alphaSquared = roughness ** 4;
  const distribution = alphaSquared / (Math.PI * (dot(n, h) ** 2 * (alphaSquared - 1) + 1) ** 2);
  const masking = (cos: number): number => Math.abs(cos) + Math.sqrt(alphaSquared + (1 - alphaSquared) * cos ** 2);
  const specular = distribution / (masking(dot(n, l)) * masking(dot(n, v)));
  const fresnel = (f0: number): number => f0 + (1 - f0) * (1 - Math.abs(dot(v, h))) ** 5;
  const dielectric = ((1 - fresnel(0.04)) * base) / Math.PI + fresnel(0.04) * specular;
  return ((1 - metallic) * dielectric + metallic * fresnel(base) * specular) * Math.max(dot(n, l), 0);
}

/** For a scene's `check`: throws unless the picture's top half and bottom half match, and show more than black. */
export function checkHalvesMatch(picture: Picture, within = 1): void {
  const half = picture.height / 2;
  let brightest = 0;
  for (let y = 0; y < half; y++) {
    for (let x = 0; x < picture.width; x++) {
      const top = pixelAt(picture, x, y), bottom = pixelAt(picture, x, y + half);
      brightest = Math.max(brightest, ...top.slice(0, 3));
      if (top.every((value, channel) => Math.abs(value - bottom[channel]) <= within)) continue;
      throw new Error(`(${x}, ${y}) is ${top.join(' ')}, but its twin below is ${bottom.join(' ')}`);
    }
  }
  if (!brightest) throw new Error('both halves are black');
}

/** For a scene's `check`: throws unless a count, such as one of `stats`, is as expected. */
export function checkCount(what: string, actual: number, expected: number): void {
  if (actual !== expected) throw new Error(`${what}: ${actual}, expected ${expected}`);
}

function dot(a: Direction, b: Direction): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function unit([x, y, z]: Direction): Direction {
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}
